package io.footfall.pipeline.plan;

import static java.util.stream.Collectors.toCollection;

import io.footfall.transforms.aggregate.StoredCounts;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Turns a request and a job's state into a plan, by the same rules for every job. */
public record JobPlanner(PlanRequest request, JobState state) {

  /** A longer gap between two days of a source marks a stray date. */
  private static final int MAX_GAP_DAYS = 1000;

  /**
   * A plan, and what the user must be told about it.
   *
   * @param losses what the plan would shrink, for the {@link DataLossPolicy}
   */
  public record Result(ExecutionPlan plan, List<String> warnings, List<String> losses) {}

  public Result plan() {
    Set<Step> steps = request.steps();
    boolean isScheduled = request.days() instanceof Days.Due;
    List<String> warnings = new ArrayList<>();
    List<LocalDate> schedule =
        isScheduled ? listUntilYesterday(findFirstDay().or(this::findFirstSourceDay)) : List.of();
    NavigableSet<LocalDate> selected =
        steps.contains(Step.EXTRACT)
            ? selectSourceDays(schedule, warnings)
            : selectStoredDays(Collections.min(steps));

    NavigableSet<LocalDate> days = new TreeSet<>(selected);
    NavigableSet<LocalDate> loaded = state.days().getLoadedDays();
    if (steps.contains(Step.EXTRACT)) {
      loaded.stream()
          .filter(isScheduled ? this::isOutdated : this::isIncompatible)
          .forEach(days::add);
    }
    NavigableSet<LocalDate> detailDays = new TreeSet<>(days);
    if (isScheduled) {
      detailDays.addAll(findStaleDetail(schedule));
    }
    NavigableSet<Period> aggregate = findPartitionsOf(detailDays);
    NavigableSet<Period> export = new TreeSet<>(aggregate);
    if (isScheduled) {
      addStalePartitions(aggregate, export);
    }
    ExecutionPlan plan =
        new ExecutionPlan(
            ifRequested(Step.EXTRACT, days),
            ifRequested(Step.ENRICH, detailDays),
            ifRequested(Step.AGGREGATE, aggregate),
            ifRequested(Step.EXPORT, export));

    if (isScheduled) {
      List<LocalDate> shrunk =
          loaded.stream()
              .filter(day -> !days.contains(day) && getChange(day) == DayChange.Kind.SHRUNK)
              .toList();
      if (!shrunk.isEmpty()) {
        warnings.add(
            DataLossDetector.describeShrunkDays(shrunk)
                + ". Those counts stay, in case the rows were purged. If they were corrected or moved to another day, recount with --from and --to.");
      }
    }
    // A day that was named, or is recent, is taken to have shrunk by a correction.
    Set<LocalDate> corrected = request.days() instanceof Days.All ? Set.of() : selected;
    return new Result(plan, warnings, new DataLossDetector(state, plan).findLosses(corrected));
  }

  public JobProgress getProgress() {
    List<LocalDate> schedule = listUntilYesterday(findFirstDay());
    NavigableSet<LocalDate> staleDays = findStaleDetail(schedule);
    state.days().getLoadedDays().stream().filter(this::isOutdated).forEach(staleDays::add);
    NavigableSet<Period> stale = findPartitionsOf(staleDays);
    staleDays.forEach(day -> stale.add(Grain.DAY.of(day)));
    addStalePartitions(stale, stale);

    List<LocalDate> done = new ArrayList<>();
    List<LocalDate> missing = new ArrayList<>();
    List<LocalDate> behind = new ArrayList<>();
    for (LocalDate day : schedule) {
      boolean isUnread = state.days().getStatus(day) == StoredDays.Status.UNREAD;
      (isUnread ? missing : stale.contains(Grain.DAY.of(day)) ? behind : done).add(day);
    }
    stale.removeIf(period -> period.grain() == Grain.DAY);
    return new JobProgress(
        Spans.texts(done), Spans.texts(missing), Spans.texts(behind), Spans.ofPeriods(stale));
  }

  private NavigableSet<LocalDate> selectSourceDays(
      List<LocalDate> schedule, List<String> warnings) {
    return switch (request.days()) {
      case Days.Between between -> new TreeSet<>(between.days());
      case Days.All() -> selectAllDays();
      case Days.Due() -> selectDueDays(schedule, warnings);
    };
  }

  /** Future days are left out, because a wrong clock would add years of empty ones. */
  private NavigableSet<LocalDate> selectAllDays() {
    NavigableSet<LocalDate> held =
        state.source().findDays().headSet(request.yesterday().plusDays(1), true);
    if (held.isEmpty() || state.source().isPartitionedByDay()) {
      return new TreeSet<>(held);
    }
    return new Spans.Span(findFirstOf(held).orElseThrow(), held.last())
        .days().stream().filter(state.source()::isAvailable).collect(toCollection(TreeSet::new));
  }

  private NavigableSet<LocalDate> selectDueDays(List<LocalDate> schedule, List<String> warnings) {
    SourceState source = state.source();
    LocalDate settled =
        request.yesterday().minusDays(source.isPartitionedByDay() ? 0 : request.lookbackDays());
    NavigableSet<LocalDate> due = new TreeSet<>();
    List<LocalDate> waiting = new ArrayList<>();
    for (LocalDate day : schedule) {
      StoredDays.Status status = state.days().getStatus(day);
      if (status == StoredDays.Status.INHERITED
          || (status != StoredDays.Status.UNREAD && !day.isAfter(settled))) {
        continue;
      }
      if (!source.isAvailable(day) && getChange(day) != DayChange.Kind.LOST) {
        waiting.add(day);
      } else if (source.isAvailable(day) || request.lossPolicy() == DataLossPolicy.REFUSE) {
        due.add(day);
      }
    }
    if (!waiting.isEmpty()) {
      warnings.add(
          "The source has no table for "
              + Spans.describe(waiting)
              + ", so those days stay missing.");
    }
    return due;
  }

  private NavigableSet<LocalDate> selectStoredDays(Step firstStep) {
    NavigableSet<LocalDate> days = state.days().getInputDays(firstStep);
    String requested = "any day";
    if (request.days() instanceof Days.Between between) {
      days = days.subSet(between.first(), true, between.last(), true);
      requested = Spans.describe(between.days());
    }
    if (days.isEmpty()) {
      throw ErrorCode.MISSING_STEP_INPUT.toException(
          "The warehouse has no partition for %s that the first of --steps could start from. Run the steps before it first.",
          requested);
    }
    return days;
  }

  private Optional<LocalDate> findFirstDay() {
    StoredDays days = state.days();
    return days.getLoadedDays().stream()
        .filter(day -> days.getStatus(day) != StoredDays.Status.INHERITED)
        .findFirst()
        .or(days::findTakeoverDay);
  }

  private Optional<LocalDate> findFirstSourceDay() {
    return findFirstOf(state.source().findDays().headSet(request.yesterday(), true));
  }

  /** Refuses a stray date, which would make years of empty days due. */
  private static Optional<LocalDate> findFirstOf(NavigableSet<LocalDate> held) {
    for (LocalDate day : held) {
      LocalDate next = held.higher(day);
      if (next != null && next.isAfter(day.plusDays(MAX_GAP_DAYS))) {
        throw ErrorCode.STRAY_DATE.toException(
            "The source has rows on %s, and then none until %s. Name the days to load with --from and --to; run continues from those.",
            day, next);
      }
    }
    return held.stream().findFirst();
  }

  private List<LocalDate> listUntilYesterday(Optional<LocalDate> first) {
    return first.map(day -> new Spans.Span(day, request.yesterday()).days()).orElse(List.of());
  }

  private boolean isIncompatible(LocalDate day) {
    return state.days().getStatus(day) == StoredDays.Status.INCOMPATIBLE;
  }

  private boolean isOutdated(LocalDate day) {
    return isIncompatible(day) || getChange(day) == DayChange.Kind.MODIFIED;
  }

  private DayChange.Kind getChange(LocalDate day) {
    return state.source().compare(day).kind();
  }

  private NavigableSet<LocalDate> findStaleDetail(List<LocalDate> schedule) {
    return Stream.concat(state.days().getLoadedDays().stream(), schedule.stream())
        .distinct()
        .filter(state.days()::isDetailStale)
        .collect(toCollection(TreeSet::new));
  }

  private NavigableSet<Period> findPartitionsOf(Collection<LocalDate> days) {
    return state.counts().stream()
        .flatMap(counts -> counts.findPartitionsOf(days).stream())
        .collect(toCollection(TreeSet::new));
  }

  /**
   * Counts whose detail was dropped to save space are not stale: they stay until a run needs them.
   */
  private void addStalePartitions(Set<Period> aggregate, Set<Period> export) {
    for (StoredCounts counts : state.counts()) {
      for (Period partition : counts.findPartitionsOf(counts.findOwnDays())) {
        if (!counts.isCurrent(partition) && counts.findLostDays(partition).isEmpty()) {
          aggregate.add(partition);
          export.add(partition);
        } else if (counts.getResults().stream().anyMatch(result -> result.needsExport(partition))) {
          export.add(partition);
        }
      }
    }
  }

  private <T> NavigableSet<T> ifRequested(Step step, NavigableSet<T> work) {
    return request.steps().contains(step) ? work : new TreeSet<>();
  }
}
