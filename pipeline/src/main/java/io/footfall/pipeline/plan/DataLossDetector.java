package io.footfall.pipeline.plan;

import static java.util.stream.Collectors.toSet;

import io.footfall.transforms.aggregate.StoredCounts;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the ways in which {@code plan} would shrink stored results. Each is described by a clause.
 */
public record DataLossDetector(JobState state, ExecutionPlan plan) {

  /**
   * Lists the losses in the order of the layers.
   *
   * @param corrected the days that may have fewer rows than before
   */
  List<String> findLosses(Set<LocalDate> corrected) {
    List<String> losses = new ArrayList<>();
    List<LocalDate> shrunk = new ArrayList<>();
    Set<LocalDate> empty = new HashSet<>();
    for (LocalDate day : plan.extract()) {
      DayChange change = state.source().compare(day);
      if (change.kind() == DayChange.Kind.LOST) {
        losses.add(change.description());
      } else if (change.kind() == DayChange.Kind.EMPTY) {
        empty.add(day);
      } else if (change.kind() == DayChange.Kind.SHRUNK && !corrected.contains(day)) {
        shrunk.add(day);
      }
    }
    if (!shrunk.isEmpty()) {
      losses.add(describeShrunkDays(shrunk));
    }
    Set<LocalDate> restored = new HashSet<>(plan.daysOf(state.detailStep()));
    restored.removeAll(empty);
    losses.addAll(findLostDetail(restored));
    for (StoredCounts counts : state.counts()) {
      for (StoredCounts.Result result : counts.getResults()) {
        plan.export().stream()
            .filter(partition ->
                !plan.aggregate().contains(partition) && result.hasLostFiles(partition))
            .forEach(partition ->
                losses.add(result.getTableName() + " has lost the files of " + partition));
        findInTarget(
                result,
                findUnknownDays(counts, result, restored),
                "which this warehouse lacks and this run does not load")
            .ifPresent(losses::add);
        findInTarget(result, empty, "of which the source has no rows").ifPresent(losses::add);
      }
    }
    return losses;
  }

  /**
   * The partitions to aggregate that have lost detail days other than {@code restored}, longest
   * first.
   */
  public List<String> findLostDetail(Set<LocalDate> restored) {
    List<String> losses = new ArrayList<>();
    for (StoredCounts counts : state.counts()) {
      for (Period partition :
          plan.aggregate().stream()
              .sorted(Comparator.comparing(Period::grain).reversed())
              .toList()) {
        List<LocalDate> lost =
            counts.findLostDays(partition).stream().filter(day -> !restored.contains(day)).toList();
        if (!lost.isEmpty()) {
          losses.add(
              "%s has lost %s since %s was counted"
                  .formatted(counts.getDetailTableName(), Spans.describe(lost), partition));
        }
      }
    }
    return losses;
  }

  static String describeShrunkDays(List<LocalDate> days) {
    return "The source has fewer rows on %s than were counted".formatted(Spans.describe(days));
  }

  /**
   * Another warehouse, or this one before it was lost, may have exported days that this one never
   * had. A partition that was last exported from here has passed this check already.
   */
  private Set<LocalDate> findUnknownDays(
      StoredCounts counts, StoredCounts.Result result, Set<LocalDate> restored) {
    return plan.export().stream()
        .filter(partition -> partition.grain() != Grain.DAY)
        .filter(partition ->
            (!result.hasPartition(partition) || result.needsExport(partition))
                && result.mayBeInTarget(partition))
        .flatMap(partition -> partition.days().stream())
        .filter(day ->
            !restored.contains(day)
                && !counts.hasDetail(day)
                && !result.hasPartition(Grain.DAY.of(day)))
        .collect(toSet());
  }

  private Optional<String> findInTarget(
      StoredCounts.Result result, Set<LocalDate> days, String reason) {
    List<LocalDate> counted =
        days.isEmpty()
            ? List.of()
            : result.findTargetDays(state.source()::findDays).stream()
                .filter(days::contains)
                .toList();
    return counted.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The MySQL table %s counts %s, %s"
                .formatted(result.getTargetName(), Spans.describe(counted), reason));
  }
}
