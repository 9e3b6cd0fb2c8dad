package io.footfall.transforms.count;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.commons.lang3.Validate;

/**
 * Counts distinct values exactly, for all of a cube's grains and groupings at once.
 *
 * <p>Rows are shuffled once, by a hash of the counted value, into buckets that fit in memory. Each
 * bucket is counted alone, and a second, small shuffle adds up the buckets' results. A frequent
 * dimension value makes no hot key, and there is no global dictionary.
 *
 * <pre>{@code
 * PCollection<Batch> counts =
 *     visits.apply(CountDistinct.of(cube, List.of(Grain.DAY.of(day), Grain.MONTH.of(day))));
 * }</pre>
 *
 * <p>The results have the columns {@link Cube#GROUPING} and {@link Cube#PERIOD}, the dimensions,
 * and {@link Cube#countOf} each counted column. No two batches of results have the same group.
 */
public final class CountDistinct extends PTransform<PCollection<Block>, PCollection<Batch>> {
  private static final long serialVersionUID = 1;

  /** A bucket of UUIDs this large takes about 100 MB while it is counted. */
  public static final long ROWS_PER_BUCKET = 500_000;

  private final Cube cube;
  private final List<Period> periods;
  private final FramePlan plan;

  CountDistinct(Cube cube, Collection<Period> periods, FramePlan plan) {
    this.cube = cube;
    this.periods = List.copyOf(periods);
    this.plan = plan;
  }

  /** Counts the distinct values of {@code fields} in any collection with a schema. */
  public static CountDistinctFields ofFields(String... fields) {
    return CountDistinctFields.of(Arrays.asList(fields));
  }

  /**
   * Counts {@code periods}, each of a grain that {@code cube} has; a day stands for its hours too.
   * Rows outside them, or with a NULL hour, are ignored. Without {@link #withRowsPerDay}, each day,
   * week and year must fit in one task's memory.
   */
  public static CountDistinct of(Cube cube, Collection<Period> periods) {
    Set<Grain> grains = Arguments.checkNotNull("cube", cube).grains();
    for (Period period : Arguments.checkNoNulls("periods", periods)) {
      Validate.isTrue(
          grains.contains(period.grain())
              || (period.grain() == Grain.DAY && grains.contains(Grain.HOUR)),
          "periods contains %s of grain %s, but the cube has only %s",
          period,
          period.grain(),
          new TreeSet<>(grains));
    }
    return new CountDistinct(
        cube, periods, new FramePlan.Fixed(Frame.plan(periods, Map.of(), ROWS_PER_BUCKET)));
  }

  /** Sizes the buckets from the input's row count on each day. No day may have more rows. */
  public CountDistinct withRowsPerDay(Map<LocalDate, Long> rowsPerDay) {
    return withRowsPerDay(rowsPerDay, ROWS_PER_BUCKET);
  }

  CountDistinct withRowsPerDay(Map<LocalDate, Long> rowsPerDay, long rowsPerBucket) {
    return new CountDistinct(
        cube, periods, new FramePlan.Fixed(Frame.plan(periods, rowsPerDay, rowsPerBucket)));
  }

  /**
   * Like {@link #withRowsPerDay(Map)}, for row counts that the pipeline itself computes.
   *
   * @param view a side input in the global window
   * @param rowsPerDay extracts the row counts from the value of {@code view}; must be deterministic
   */
  public <T> CountDistinct withRowsPerDay(
      PCollectionView<T> view, SerializableFunction<T, Map<LocalDate, Long>> rowsPerDay) {
    return new CountDistinct(
        cube,
        periods,
        FramePlan.fromRowCounts(
            periods,
            Arguments.checkNotNull("view", view),
            Arguments.checkNotNull("rowsPerDay", rowsPerDay),
            ROWS_PER_BUCKET));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("counted", cube.counted().toString()))
        .add(DisplayData.item("grains", new TreeSet<>(cube.grains()).toString()))
        .add(DisplayData.item("dimensions", cube.dimensions().toString()));
  }

  @Override
  public PCollection<Batch> expand(PCollection<Block> rows) {
    return rows.apply(
            "Split into buckets",
            ParDo.of(new SplitIntoBuckets(cube, plan)).withSideInputs(plan.getSideInputs()))
        .apply("Group buckets", GroupByKey.create())
        .apply(
            "Count buckets",
            ParDo.of(new CountBuckets(cube, plan)).withSideInputs(plan.getSideInputs()))
        .apply("Group parts", GroupByKey.create())
        .apply(
            "Sum parts", ParDo.of(new SumParts(cube, plan)).withSideInputs(plan.getSideInputs()));
  }
}
