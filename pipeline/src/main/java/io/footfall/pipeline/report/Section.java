package io.footfall.pipeline.report;

import io.footfall.transforms.export.Loads;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One tab of the dashboard: a job's totals and ranked lists, for each of its periods. */
final class Section {
  private static final int LIST_LENGTH = 50;
  static final int SHORT_LIST_LENGTH = 10;

  /** Hourly rankings are most of a table's rows, so only the last year's are read. */
  private static final int DAYS_WITH_HOURLY_RANKINGS = 366;

  /**
   * The section's metadata.
   *
   * @param kind {@code visits}, {@code users} or {@code cube}
   * @param measures the names of the totals
   * @param groupings a cube's lists, each as its dimensions
   */
  record Heading(String kind, String name, List<String> measures, List<List<String>> groupings) {}

  /** Reads a section's totals and rankings. */
  interface Source {
    void read(Session session, Section section) throws SQLException;
  }

  private final Heading heading;
  private final NavigableMap<Period, long[]> totals = new TreeMap<>();
  private final Map<Period, Map<String, Ranking>> lists = new HashMap<>();
  private final Map<String, Loads.Exported> loads = new HashMap<>();
  private boolean hasDays;
  private long firstListedHour = Long.MIN_VALUE;

  private Section(Heading heading) {
    this.heading = heading;
  }

  /** Reads from one snapshot, so an export is seen atomically. An absent table is empty. */
  static Section read(Heading heading, Database target, String table, Source source) {
    return target.call(
        Retries.SHORT_BACKOFF,
        session -> {
          Section section = new Section(heading);
          session.startSnapshot();
          if (SqlTable.find(session, table).isPresent()) {
            source.read(session, section);
          }
          if (!section.isEmpty()) {
            Loads.of(session, table).forEach(section::add);
          }
          return section;
        });
  }

  /** A day that was loaded and has no rows had no traffic, which differs from missing data. */
  private void add(Loads.Exported load) {
    loads.put(load.period(), load);
    if (load.period().matches("\\d{4}-\\d\\d-\\d\\d") && hasDays) {
      totals.putIfAbsent(Grain.DAY.of(LocalDate.parse(load.period())), new long[0]);
    }
  }

  /** The mutable totals of {@code period}. */
  long[] getTotals(Period period) {
    hasDays |= period.grain() == Grain.DAY;
    return totals.computeIfAbsent(period, _ -> new long[heading.measures.size()]);
  }

  /** Sets and returns the first day with hourly rankings. Call it after reading the totals. */
  LocalDate limitHourlyRankings() {
    LocalDate last =
        totals.keySet().stream()
            .map(Period::firstDay)
            .max(Comparator.naturalOrder())
            .orElse(LocalDate.EPOCH);
    LocalDate first = last.minusDays(DAYS_WITH_HOURLY_RANKINGS - 1);
    firstListedHour = Period.hourOf(first);
    return first;
  }

  Ranking getRanking(Period period, String list) {
    return getRanking(period, list, period.grain() == Grain.HOUR ? SHORT_LIST_LENGTH : LIST_LENGTH);
  }

  Ranking getRanking(Period period, String list, int length) {
    getTotals(period);
    return lists
        .computeIfAbsent(period, _ -> new TreeMap<>())
        .computeIfAbsent(list, _ -> new Ranking(length));
  }

  Heading heading() {
    return heading;
  }

  boolean isEmpty() {
    return totals.isEmpty();
  }

  Map<Period, long[]> totals() {
    return totals;
  }

  /** A period's lists by name, if they were read. */
  Optional<Map<String, Ranking>> getRankings(Period period) {
    return period.grain() == Grain.HOUR && period.start() < firstListedHour
        ? Optional.empty()
        : Optional.of(lists.getOrDefault(period, Map.of()));
  }

  Optional<Instant> loadedAt() {
    return loads.values().stream().map(Loads.Exported::at).max(Comparator.naturalOrder());
  }

  /**
   * A period without a load record, such as an hour, is complete if its days are. If they have no
   * records either, legacy scripts wrote it, and it counts as complete.
   */
  boolean isComplete(Period period) {
    Loads.Exported own = loads.get(period.toString());
    if (own != null) {
      return own.complete();
    }
    List<Loads.Exported> days =
        period.days().stream()
            .flatMap(day -> Stream.ofNullable(loads.get(day.toString())))
            .toList();
    return days.isEmpty()
        || days.stream().filter(Loads.Exported::complete).count() == period.days().size();
  }
}
