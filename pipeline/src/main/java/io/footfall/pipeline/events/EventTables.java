package io.footfall.pipeline.events;

import io.footfall.pipeline.plan.StoredDays;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.EventsSettings;
import io.footfall.transforms.aggregate.Aggregation;
import io.footfall.transforms.aggregate.ResultTarget;
import io.footfall.transforms.aggregate.StoredResult;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.storage.Digest;
import io.footfall.transforms.table.HiveTable;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;

/**
 * The job's Hive tables. Each partition is named for its period.
 *
 * @param aggregations the counts of users, then the view depth
 * @param detailInputs the digest of the settings that decide what a day's detail holds
 */
record EventTables(
    EventsSettings settings,
    StoredTable rejects,
    List<Aggregation> aggregations,
    StoredFacts facts,
    String detailInputs)
    implements StoredDays {

  static final Field DAY = Field.string("day", "yyyy-MM-dd");
  static final Field PERIOD =
      Field.string("period", "Such as 2019-07-01, week-2019-06-30, 2019-07, 2019-Q3 or 2019");
  static final Field EVENTS = Field.bigint("events", "How many there were");
  static final Field VIEWS = Field.bigint("page_views", "How many of them were e_pv with a p_url");
  static final List<Field> DETAIL_KEY =
      List.of(Event.USER, Event.SESSION, Event.PLATFORM, Event.BROWSER, Event.VERSION, Event.NAME);

  static EventTables open(WarehouseSession session, EventsSettings settings) throws IOException {
    String database = settings.database();
    Star.hiveCopy(database).check(session.warehouse());
    StoredTable detail =
        session.open(
            declare(
                database,
                "user_events",
                "Events by user and session. Add up rows that agree",
                DETAIL_KEY,
                List.of(EVENTS, VIEWS),
                DAY));
    StoredTable byPlatform =
        session.open(
            declare(
                database,
                "users_by_platform",
                "Distinct users",
                List.of(Event.PLATFORM),
                Star.USERS,
                PERIOD));
    StoredTable byBrowser =
        session.open(
            declare(
                database,
                "users_by_browser",
                "Distinct users",
                List.of(Event.PLATFORM, Event.BROWSER, Event.VERSION),
                Star.USERS,
                PERIOD));
    StoredTable depth =
        session.open(
            declare(
                database,
                "view_depth",
                "Users and sessions by their page views",
                List.of(Event.PLATFORM, Star.KPI_NAME),
                Star.DEPTHS,
                PERIOD));

    StoredFacts facts = new StoredFacts(settings.target());
    Function<FactTarget.Kind, ResultTarget> targetOf =
        kind -> new FactTarget(kind, session, settings, facts);
    Aggregation users =
        new Aggregation(
            detail,
            new UserCounts(settings.activeEvents()),
            List.of(),
            settings.target(),
            List.of(
                Map.entry(byPlatform, targetOf.apply(FactTarget.Kind.BY_PLATFORM)),
                Map.entry(byBrowser, targetOf.apply(FactTarget.Kind.BY_BROWSER))));
    Aggregation depths =
        new Aggregation(
            detail,
            new ViewDepth(),
            List.of(),
            settings.target(),
            List.of(Map.entry(depth, targetOf.apply(FactTarget.Kind.VIEW_DEPTH))));
    String detailInputs =
        Digest.of(
            List.of(
                session.context().settings().timezone().getId(),
                new TreeSet<>(settings.activeEvents()).toString()));
    return new EventTables(
        settings,
        session.open(Rejects.table(database)),
        List.of(users, depths),
        facts,
        detailInputs);
  }

  private static HiveTable declare(
      String database,
      String name,
      String comment,
      List<Field> key,
      List<Field> measures,
      Field partitionKey) {
    return new HiveTable(
        database,
        name,
        comment,
        Stream.concat(key.stream(), measures.stream()).toList(),
        List.of(partitionKey),
        CompressionKind.SNAPPY,
        false);
  }

  DailyTable detail() {
    return aggregations.getFirst().detail();
  }

  /** In commit order. */
  List<StoredTable> listAll() {
    return Stream.concat(
            Stream.of(rejects, detail().table()),
            aggregations.stream()
                .flatMap(each -> each.getResults().stream())
                .map(StoredResult::table))
        .toList();
  }

  @Override
  public NavigableSet<LocalDate> getLoadedDays() {
    return detail().getLoadedDays();
  }

  @Override
  public Status getStatus(LocalDate day) {
    return detail()
            .find(day)
            .filter(stored -> stored.isFrom(detailInputs) && stored.isSettled())
            .isPresent()
        ? Status.READ
        : Status.UNREAD;
  }
}
