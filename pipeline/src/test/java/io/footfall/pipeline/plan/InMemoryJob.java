package io.footfall.pipeline.plan;

import static java.util.stream.Collectors.toCollection;

import io.footfall.transforms.aggregate.StoredCounts;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The state of a job with one result table of days, months and years, without any server. */
final class InMemoryJob implements SourceState, StoredDays, StoredCounts, StoredCounts.Result {
  final NavigableSet<LocalDate> sourceDays = new TreeSet<>();
  final Set<LocalDate> unavailableDays = new HashSet<>();
  final Map<LocalDate, DayChange> changes = new HashMap<>();
  final NavigableMap<LocalDate, Status> statuses = new TreeMap<>();
  final Set<LocalDate> staleDetail = new HashSet<>();
  final Set<LocalDate> lostDetail = new HashSet<>();
  final Set<Period> storedPartitions = new HashSet<>();
  final Set<Period> stalePartitions = new HashSet<>();
  final Set<Period> unexportedPartitions = new HashSet<>();
  final Set<LocalDate> targetDays = new HashSet<>();
  boolean isPartitionedByDay;

  /** Records {@code days} as held by the source and loaded through all layers. */
  void load(Collection<LocalDate> days) {
    sourceDays.addAll(days);
    targetDays.addAll(days);
    days.forEach(day -> statuses.put(day, Status.READ));
    storedPartitions.addAll(findPartitionsOf(days));
  }

  JobState toState() {
    return new JobState(this, this, List.of(this), Step.ENRICH);
  }

  @Override
  public NavigableSet<LocalDate> findDays() {
    return new TreeSet<>(sourceDays);
  }

  @Override
  public DayChange compare(LocalDate day) {
    return changes.getOrDefault(day, DayChange.NONE);
  }

  @Override
  public boolean isAvailable(LocalDate day) {
    return !unavailableDays.contains(day);
  }

  @Override
  public boolean isPartitionedByDay() {
    return isPartitionedByDay;
  }

  @Override
  public NavigableSet<LocalDate> getLoadedDays() {
    return new TreeSet<>(statuses.keySet());
  }

  @Override
  public Status getStatus(LocalDate day) {
    return statuses.getOrDefault(day, Status.UNREAD);
  }

  @Override
  public boolean isDetailStale(LocalDate day) {
    return staleDetail.contains(day);
  }

  @Override
  public String getDetailTableName() {
    return "shop.detail";
  }

  @Override
  public List<StoredCounts.Result> getResults() {
    return List.of(this);
  }

  @Override
  public NavigableSet<Period> findPartitionsOf(Collection<LocalDate> days) {
    return days.stream()
        .flatMap(day -> Stream.of(Grain.DAY, Grain.MONTH, Grain.YEAR).map(grain -> grain.of(day)))
        .collect(toCollection(TreeSet::new));
  }

  @Override
  public Set<LocalDate> findOwnDays() {
    return statuses.keySet();
  }

  @Override
  public boolean hasDetail(LocalDate day) {
    return statuses.containsKey(day) && !lostDetail.contains(day);
  }

  @Override
  public boolean isCurrent(Period partition) {
    return hasPartition(partition)
        && !stalePartitions.contains(partition)
        && findLostDays(partition).isEmpty();
  }

  @Override
  public NavigableSet<LocalDate> findLostDays(Period partition) {
    return partition.days().stream()
        .filter(lostDetail::contains)
        .collect(toCollection(TreeSet::new));
  }

  @Override
  public String getTableName() {
    return "shop.counts";
  }

  @Override
  public String getTargetName() {
    return "counts";
  }

  @Override
  public boolean hasPartition(Period partition) {
    return storedPartitions.contains(partition);
  }

  @Override
  public boolean hasLostFiles(Period partition) {
    return false;
  }

  @Override
  public boolean needsExport(Period partition) {
    return unexportedPartitions.contains(partition);
  }

  @Override
  public Set<LocalDate> findTargetDays(Supplier<NavigableSet<LocalDate>> knownDays) {
    return targetDays;
  }

  @Override
  public boolean mayBeInTarget(Period partition) {
    return true;
  }
}
