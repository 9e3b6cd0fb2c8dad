package io.footfall.pipeline.visits;

import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.plan.StoredDays;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.VisitsSettings;
import io.footfall.transforms.aggregate.Aggregation;
import io.footfall.transforms.aggregate.ResultTarget;
import io.footfall.transforms.aggregate.StoredResult;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.daily.DayNaming;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.storage.Digest;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.time.Grain;
import java.io.IOException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;

/** The job's Hive tables, and the state of each day in ODS and DWD. */
record VisitsTables(
    VisitsSettings settings,
    ZoneId zone,
    StoredTable rejects,
    DailyTable chats,
    DailyTable texts,
    Aggregation aggregation)
    implements StoredDays {

  static VisitsTables open(WarehouseSession session, VisitsSettings settings) throws IOException {
    String ods = settings.prefix() + "_ods";
    Layout layout = Layout.of(settings);
    List<CountTable> countTables = CountTable.of(settings.prefix() + "_dws", layout);
    List<Map.Entry<StoredTable, ResultTarget>> targets = new ArrayList<>();
    for (CountTable table : countTables) {
      targets.add(
          Map.entry(
              checkPartitionNames(session.open(table.hive()), layout),
              new VisitsTarget(table, settings.target())));
    }
    HiveTable detail =
        new HiveTable(
            settings.prefix() + "_dwd",
            "visit_consult_dwd",
            "Visits, each with its text row",
            Columns.concat(Columns.VISIT, Columns.TEXTS, layout.timeColumns()),
            layout.partitionKeys(),
            CompressionKind.SNAPPY,
            false);
    DayNaming odsNaming = new DayNaming.Iso(settings.odsDayOffset());
    return new VisitsTables(
        settings,
        session.context().settings().timezone(),
        session.open(Rejects.table(ods)),
        new DailyTable(
            session.open(
                declareOds(ods, "web_chat_ems", "Visits", Columns.CHAT_IN_HIVE, "starts_time")),
            odsNaming),
        new DailyTable(
            session.open(
                declareOds(
                    ods,
                    "web_chat_text_ems",
                    "The text rows of visits",
                    Columns.TEXT,
                    "start_time")),
            odsNaming),
        new Aggregation(
            checkPartitionNames(session.open(detail), layout),
            new VisitCounts(layout, countTables),
            List.of(),
            settings.target(),
            targets));
  }

  private static HiveTable declareOds(
      String database, String name, String content, List<Field> columns, String partitionKey) {
    List<Field> keys = List.of(Field.string(partitionKey, "The visits' day, yyyy-MM-dd"));
    return new HiveTable(
        database,
        name,
        content + ", as the source has them",
        columns,
        keys,
        CompressionKind.ZLIB,
        true);
  }

  /** A day under another name would be left out of its month, or be there twice. */
  private static StoredTable checkPartitionNames(StoredTable table, Layout layout) {
    for (StoredPartition partition : table.partitions()) {
      Optional<List<String>> expected =
          layout.dayOf(partition.values()).map(day -> layout.partitionValues(Grain.DAY.of(day)));
      if (expected.isPresent() && !expected.get().equals(partition.values())) {
        throw ErrorCode.INCOMPATIBLE_TABLE.toException(
            "The partition %s must be named %s. Rename it with ALTER TABLE ... PARTITION ... RENAME TO, then rerun.",
            table.describe(partition.values()), table.describe(expected.get()));
      }
    }
    return table;
  }

  DailyTable detail() {
    return aggregation.detail();
  }

  /** In commit order. Rejects are first, because nothing would show later that they are due. */
  List<StoredTable> listAll() {
    return Stream.concat(
            Stream.of(rejects, chats.table(), texts.table(), detail().table()),
            aggregation.getResults().stream().map(StoredResult::table))
        .toList();
  }

  /** The chat and text partitions of {@code day} that Footfall wrote. No other ODS is ever read. */
  List<StoredPartition> findOds(LocalDate day) {
    return Stream.of(chats, texts).flatMap(table -> table.findOwn(day).stream()).toList();
  }

  /** Whether ODS has both the chat and the text rows of {@code day}, from the same run. */
  boolean hasConsistentOds(LocalDate day) {
    List<String> runs =
        findOds(day).stream().map(ods -> ods.metadata().orElseThrow().run()).toList();
    return runs.size() == 2 && runs.get(0).equals(runs.get(1));
  }

  @Override
  public NavigableSet<LocalDate> getLoadedDays() {
    NavigableSet<LocalDate> days = chats.getLoadedDays();
    days.addAll(detail().getLoadedDays());
    return days;
  }

  /**
   * ODS may have been dropped to save space. An inherited day stays so after {@code --skip-ods}.
   */
  @Override
  public Status getStatus(LocalDate day) {
    List<StoredPartition> ods = findOds(day);
    if (detail()
        .find(day)
        .filter(stored ->
            stored.metadata().isEmpty()
                ? ods.isEmpty()
                : chats.table().isForeign(chats.valuesOf(day)))
        .isPresent()) {
      return Status.INHERITED;
    }
    boolean isRead =
        (hasConsistentOds(day) && ods.getFirst().isComplete())
            || ((ods.size() < 2 || hasConsistentOds(day))
                && findOwnDetail(day).filter(StoredPartition::isComplete).isPresent());
    return isRead ? Status.READ : Status.UNREAD;
  }

  /** ODS whose files were deleted to save space is not new input. */
  @Override
  public boolean isDetailStale(LocalDate day) {
    return hasConsistentOds(day)
        && findOds(day).stream().noneMatch(StoredPartition::hasLostFiles)
        && findOwnDetail(day).filter(stored -> stored.isFrom(digestDetailInputs(day))).isEmpty();
  }

  /** A manual rewrite of DWD is taken as intended. A change that only deletes files is a loss. */
  private Optional<StoredPartition> findOwnDetail(LocalDate day) {
    return detail().findOwn(day).filter(stored -> !stored.hasLostFiles());
  }

  @Override
  public NavigableSet<LocalDate> getInputDays(Step step) {
    if (step == Step.ENRICH) {
      return chats.getLoadedDays();
    }
    NavigableSet<LocalDate> days =
        step == Step.AGGREGATE ? detail().findDays(_ -> true) : new TreeSet<>();
    aggregation
        .getResults()
        .forEach(result ->
            days.addAll(new DailyTable(result.table(), aggregation.layout()).findDays(_ -> true)));
    return days;
  }

  @Override
  public Optional<LocalDate> findTakeoverDay() {
    return Optional.ofNullable(detail().findDays(_ -> true).pollLast())
        .map(last -> last.plusDays(1));
  }

  String digestDetailInputs(LocalDate day) {
    List<String> inputs =
        new ArrayList<>(List.of(zone.getId(), Boolean.toString(settings.dropsUnmatched())));
    findOds(day).forEach(ods -> inputs.add(ods.digest()));
    return Digest.of(inputs);
  }

  /** The source tables that the stored {@code day} has rows from. */
  NavigableSet<String> listSourceTables(LocalDate day) {
    NavigableSet<String> sources = new TreeSet<>();
    findOds(day).forEach(ods -> sources.addAll(ods.sources()));
    Optional<StoredPartition> stored = detail().find(day);
    stored.ifPresent(found -> sources.addAll(found.sources()));
    if (stored.filter(found -> found.metadata().isEmpty() && found.rows() > 0).isPresent()) {
      MonthlyTables month = new MonthlyTables(YearMonth.from(day));
      sources.addAll(List.of(month.chat(), month.text()));
    }
    return sources;
  }

  void checkUnmatchedIsSet() {
    if (settings.unmatched().isEmpty()
        && !detail().findDays(partition -> partition.metadata().isEmpty()).isEmpty()) {
      throw ErrorCode.INVALID_SETTING.toException(
          "%s has days that other scripts wrote, most likely with an inner join. Under visits, set"
              + " \"unmatched: drop\" to go on counting that way, or \"unmatched: keep\" to count"
              + " visits without a text row too.",
          detail().name());
    }
  }
}
