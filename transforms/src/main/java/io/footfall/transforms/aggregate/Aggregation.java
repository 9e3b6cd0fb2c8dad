package io.footfall.transforms.aggregate;

import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.storage.Digest;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Result tables with a partition for each period, and the daily detail that they are computed from.
 */
public final class Aggregation implements StoredCounts {
  private final DailyTable detail;
  private final ResultLayout layout;
  private final List<String> definition;
  private final Database database;
  private final List<StoredResult> results = new ArrayList<>();

  /**
   * Declares an aggregation.
   *
   * @param definition the settings that decide what is counted; stored results are stale when it
   *     changes
   * @param targets each result table and its copy in {@code database}, in the order of the layout's
   *     rows
   */
  public Aggregation(
      StoredTable detail,
      ResultLayout layout,
      List<String> definition,
      Database database,
      List<Map.Entry<StoredTable, ResultTarget>> targets) {
    this.detail = new DailyTable(detail, layout);
    this.layout = layout;
    this.definition = definition;
    this.database = database;
    targets.forEach(
        entry -> results.add(new StoredResult(entry.getKey(), layout, database, entry.getValue())));
  }

  public DailyTable detail() {
    return detail;
  }

  public ResultLayout layout() {
    return layout;
  }

  public Database database() {
    return database;
  }

  @Override
  public String getDetailTableName() {
    return detail.name();
  }

  @Override
  public List<StoredResult> getResults() {
    return results;
  }

  @Override
  public NavigableSet<Period> findPartitionsOf(Collection<LocalDate> days) {
    NavigableSet<Period> partitions = new TreeSet<>();
    Set<Grain> grains = layout.grains();
    Set<Grain> retiredGrains = layout.retiredGrains();
    for (LocalDate day : days) {
      grains.forEach(grain -> partitions.add(layout.partitionOf(grain.of(day))));
      retiredGrains.stream()
          .map(grain -> grain.of(day))
          .filter(results.getFirst()::hasPartition)
          .forEach(partitions::add);
    }
    return partitions;
  }

  /** Those of a job's {@code partitions} that belong to this aggregation. */
  public List<Period> filterOwn(Collection<Period> partitions) {
    Set<Period> own = findPartitionsOf(partitions.stream().map(Period::firstDay).toList());
    return partitions.stream().filter(own::contains).toList();
  }

  /** Without daily results, only the longer periods record a day whose detail was dropped. */
  @Override
  public Set<LocalDate> findOwnDays() {
    NavigableSet<LocalDate> days = detail.getLoadedDays();
    for (StoredResult result : results) {
      days.addAll(new DailyTable(result.table(), layout).getLoadedDays());
      if (!layout.grains().contains(Grain.DAY)) {
        result.table().partitions().forEach(partition -> days.addAll(readCountedDays(partition)));
      }
    }
    return days;
  }

  @Override
  public boolean hasDetail(LocalDate day) {
    return detail.find(day).isPresent();
  }

  @Override
  public boolean isCurrent(Period partition) {
    String inputs = computeLineage(partition).inputs();
    return results.stream()
        .allMatch(result ->
            result
                .find(partition)
                .filter(stored -> stored.isIntact() && stored.isFrom(inputs))
                .isPresent());
  }

  @Override
  public NavigableSet<LocalDate> findLostDays(Period partition) {
    NavigableSet<LocalDate> counted = new TreeSet<>();
    for (StoredResult result : results) {
      Optional<StoredPartition> stored = result.find(partition);
      if (stored.isPresent() && stored.get().metadata().isPresent()) {
        counted.addAll(readCountedDays(stored.get()));
      } else if (stored.isPresent()) {
        // Other programs record no lineage, but they counted each day that went into the period.
        partition.days().stream()
            .filter(day -> hasAllRows(result.find(Grain.DAY.of(day))))
            .forEach(counted::add);
      }
    }
    counted.removeIf(day -> hasAllRows(detail.find(day)));
    return counted;
  }

  /** The lineage that {@code partition} gets if it is computed from the detail as it is now. */
  public Lineage computeLineage(Period partition) {
    List<String> inputs = new ArrayList<>(definition);
    List<LocalDate> counted = new ArrayList<>();
    boolean complete = true;
    for (LocalDate day : partition.days()) {
      Optional<StoredPartition> stored = detail.find(day);
      stored.ifPresent(found -> inputs.add(found.digest()));
      complete &= stored.filter(StoredPartition::isComplete).isPresent();
      if (hasAllRows(stored)) {
        counted.add(day);
      }
    }
    return new Lineage(Digest.of(inputs), complete, new TreeSet<>(Spans.texts(counted)));
  }

  private static List<LocalDate> readCountedDays(StoredPartition partition) {
    return partition.sources().stream()
        .flatMap(span -> Spans.Span.parse(span).days().stream())
        .toList();
  }

  private static boolean hasAllRows(Optional<StoredPartition> partition) {
    return partition.filter(found -> !found.files().isEmpty() && !found.hasLostFiles()).isPresent();
  }
}
