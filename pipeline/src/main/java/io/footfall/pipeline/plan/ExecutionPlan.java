package io.footfall.pipeline.plan;

import static java.util.stream.Collectors.toCollection;

import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The work of each step, for a whole command or for one batch.
 *
 * @param extract days to read from the source
 * @param enrich days to write to the detail: from the source if they are extracted, else from the
 *     raw layer
 * @param aggregate result partitions to compute
 * @param export result partitions to copy to the target
 */
public record ExecutionPlan(
    NavigableSet<LocalDate> extract,
    NavigableSet<LocalDate> enrich,
    NavigableSet<Period> aggregate,
    NavigableSet<Period> export) {

  /** The days whose partitions are rewritten. */
  public NavigableSet<LocalDate> writtenDays() {
    return Stream.concat(extract.stream(), enrich.stream()).collect(toCollection(TreeSet::new));
  }

  /** The days of {@code step}, which is extract or enrich. */
  public NavigableSet<LocalDate> daysOf(Step step) {
    return step == Step.EXTRACT ? extract : enrich;
  }

  /** The days that are enriched from the stored raw layer. */
  public List<LocalDate> enrichOnlyDays() {
    return enrich.stream().filter(day -> !extract.contains(day)).toList();
  }

  /**
   * Splits the plan into the batches that are committed together: a month each, so that a failure
   * keeps the months before it. A longer period is in its last batch, to be counted only once.
   * Aggregation alone is fast, and takes a year per batch.
   */
  public List<ExecutionPlan> splitIntoBatches() {
    Grain size = writtenDays().isEmpty() && export.isEmpty() ? Grain.YEAR : Grain.MONTH;
    TreeMap<Period, ExecutionPlan> batches = new TreeMap<>();
    Function<LocalDate, ExecutionPlan> batchOf =
        day ->
            batches.computeIfAbsent(
                size.of(day),
                _ ->
                    new ExecutionPlan(
                        new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>()));

    extract.forEach(day -> batchOf.apply(day).extract.add(day));
    enrich.forEach(day -> batchOf.apply(day).enrich.add(day));
    for (Period period :
        Stream.concat(aggregate.stream(), export.stream())
            .sorted(Comparator.comparing(Period::grain))
            .toList()) {
      Period last = batches.floorKey(size.of(period.lastDay()));
      ExecutionPlan batch =
          batchOf.apply(
              last != null && last.end() > period.start() ? last.firstDay() : period.firstDay());
      if (aggregate.contains(period)) {
        batch.aggregate.add(period);
      }
      if (export.contains(period)) {
        batch.export.add(period);
      }
    }
    return List.copyOf(batches.values());
  }

  /** The spans of days, and the periods, of each step that has work. */
  public NavigableMap<Step, List<String>> describe() {
    NavigableMap<Step, List<String>> steps = new TreeMap<>();
    steps.put(Step.EXTRACT, Spans.texts(extract));
    steps.put(Step.ENRICH, Spans.texts(enrich));
    steps.put(Step.AGGREGATE, Spans.ofPeriods(aggregate));
    steps.put(Step.EXPORT, Spans.ofPeriods(export));
    steps.values().removeIf(List::isEmpty);
    return steps;
  }
}
