package io.footfall.transforms.aggregate;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.daily.DayNaming;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.BufferedWriteTask;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.values.PCollection;

/** How a job turns detail rows into result tables, which have a partition for each period. */
public interface ResultLayout extends DayNaming {

  Set<Grain> grains();

  /** The columns and partition keys of the detail that {@link #aggregate} needs. */
  List<Field> inputFields();

  /**
   * Computes the result rows of {@code input.periods()}. The tasks must report each input row to
   * {@code input.rowCounter()}, once for each period that holds it.
   */
  PCollection<BufferedWriteTask> aggregate(AggregatePeriods.Input input);

  /**
   * Grains that earlier settings may have stored. Their partitions are emptied when they are
   * touched.
   */
  default Set<Grain> retiredGrains() {
    return Set.of();
  }

  /** The period whose partition holds the rows of {@code period}. */
  default Period partitionOf(Period period) {
    return period.grain() == Grain.HOUR ? Grain.DAY.of(period.firstDay()) : period;
  }

  /** The values of a partition, in the detail and in every result table. */
  default List<String> partitionValues(Period partition) {
    return List.of(partition.toString());
  }

  /** The periods that {@code partition} holds. A day's first hour stands for all of its hours. */
  default List<Period> listPeriods(Period partition) {
    return partition.days().stream()
        .flatMap(day -> grains().stream().map(grain -> grain.of(day)))
        .distinct()
        .filter(period -> partitionOf(period).equals(partition))
        .toList();
  }

  @Override
  default List<String> valuesOf(LocalDate day) {
    return partitionValues(Grain.DAY.of(day));
  }

  @Override
  default Optional<LocalDate> dayOf(List<String> values) {
    return DayNaming.Iso.SAME_DAY.dayOf(values);
  }
}
