package io.footfall.transforms.daily;

import static java.util.stream.Collectors.toCollection;

import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A table with a partition for each day. */
public record DailyTable(StoredTable table, DayNaming naming) {

  /** A table whose one partition key is {@code yyyy-MM-dd}. */
  public DailyTable(StoredTable table) {
    this(table, DayNaming.Iso.SAME_DAY);
  }

  public String name() {
    return table.declared().toString();
  }

  public List<String> valuesOf(LocalDate day) {
    return naming.valuesOf(day);
  }

  public Optional<StoredPartition> find(LocalDate day) {
    return table.partition(valuesOf(day));
  }

  /** The partition of {@code day}, if Footfall wrote it. */
  public Optional<StoredPartition> findOwn(LocalDate day) {
    return find(day).filter(partition -> partition.metadata().isPresent());
  }

  public boolean hasRows(LocalDate day) {
    return find(day).filter(partition -> !partition.files().isEmpty()).isPresent();
  }

  /** Whether {@code day} was read after it ended, and still has its files. */
  public boolean isRead(LocalDate day) {
    return find(day).filter(StoredPartition::isSettled).isPresent();
  }

  /** The days that Footfall wrote. */
  public NavigableSet<LocalDate> getLoadedDays() {
    return findDays(partition -> partition.metadata().isPresent());
  }

  public NavigableSet<LocalDate> findDays(Predicate<StoredPartition> filter) {
    return table.partitions().stream()
        .filter(filter)
        .flatMap(partition -> naming.dayOf(partition.values()).stream())
        .collect(toCollection(TreeSet::new));
  }
}
