package io.footfall.transforms.aggregate;

import static java.util.stream.Collectors.toSet;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.count.CountDistinct;
import io.footfall.transforms.count.Cube;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.TableFormat;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/** A layout whose results come from {@link CountDistinct}. */
public interface DistinctCountLayout extends ResultLayout {

  /** Its first grouping must have no condition, because that one verifies the row count. */
  Cube cube();

  /**
   * Derives the columns of {@link #cube} from detail rows.
   *
   * @param hourlyDays the days whose hours are counted; for the others any hour of the day will do
   */
  Block toCubeRows(Block detail, Set<LocalDate> hourlyDays);

  /**
   * The rows of each result table for {@code rowIndexes} of {@code counts}: one partition's,
   * ordered by period.
   */
  List<Block> toResultRows(Block counts, int[] rowIndexes);

  @Override
  default Set<Grain> grains() {
    return cube().grains();
  }

  @Override
  default PCollection<BufferedWriteTask> aggregate(AggregatePeriods.Input input) {
    Set<Period> periods =
        input.periods().stream()
            .map(period -> period.grain() == Grain.HOUR ? Grain.DAY.of(period.firstDay()) : period)
            .collect(toSet());
    Set<LocalDate> hourlyDays =
        periods.stream()
            .filter(period -> period.grain() == Grain.DAY)
            .map(Period::firstDay)
            .collect(toSet());
    List<TableFormat> tables = input.resultTables();
    Counter rowCounter = input.rowCounter();
    return input
        .readDetail(true)
        .apply(
            "Derive columns",
            MapElements.into(TypeDescriptor.of(Block.class))
                .via((Batch batch) -> toCubeRows(batch.rows(), hourlyDays)))
        .apply(
            "Count",
            CountDistinct.of(cube().withRowCount(), periods)
                .withRowsPerDay(input.messages(), input.rowsPerDay()))
        .apply(
            "Format results",
            MapElements.into(TypeDescriptor.of(BufferedWriteTask.class))
                .via((Batch counts) -> toWriteTask(counts, tables, rowCounter)));
  }

  private BufferedWriteTask toWriteTask(Batch batch, List<TableFormat> tables, Counter rowCounter) {
    Block counts = batch.rows();
    BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(batch.group());
    long[] groupings = counts.numbers(Cube.GROUPING).values();
    long[] rowCounts = counts.numbers(Cube.ROWS).values();
    long aggregatedRows = 0;
    for (int row = 0; row < groupings.length; row++) {
      aggregatedRows += groupings[row] == 0 ? rowCounts[row] : 0;
    }
    task.increment(rowCounter, aggregatedRows);

    // In order of period, most columns of a file repeat.
    long[] codes = counts.numbers(Cube.PERIOD).values();
    Map<Period, IntArrayList> rowsByPartition = new TreeMap<>();
    Groups.by(counts.column(Cube.PERIOD))
        .forEach((rows, _) -> {
          IntArrayList all =
              rowsByPartition.computeIfAbsent(
                  partitionOf(Cube.period(codes[rows[0]])), _ -> new IntArrayList());
          all.addElements(all.size(), rows);
        });
    rowsByPartition.forEach((partition, rows) -> {
      List<Block> results = toResultRows(counts, rows.toIntArray());
      for (int index = 0; index < tables.size(); index++) {
        task.add(tables.get(index), partitionValues(partition), results.get(index));
      }
    });
    return task.build();
  }
}
