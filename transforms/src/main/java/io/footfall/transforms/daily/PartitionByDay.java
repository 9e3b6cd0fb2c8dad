package io.footfall.transforms.daily;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.task.Gather;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Writes each source row to its day in the detail or to the rejects, or skips it for a run that
 * loads its day. Rows are shuffled by day, so a day has few files whatever the source's order.
 */
public final class PartitionByDay
    extends PTransform<PCollection<Batch>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  /** The group that sums how many rows were read and skipped. */
  private enum Totals implements GroupKey {
    TOTALS
  }

  private final String rejectsPartition;
  private final Times times;
  private final String hourColumn;
  private final Map<String, String> sourceColumns;
  private final @Nullable String keyColumn;
  private final Map<@Nullable LocalDate, Integer> bucketCounts;
  private final TableFormat detail;
  private final TableFormat rejects;

  /**
   * Declares the transform.
   *
   * @param rejectsPartition the partition of {@code rejects} that gets the undated rows
   * @param hourColumn the column of {@code detail} that gets each row's hour
   * @param sourceColumns for each text column of the detail, the source column that fills it
   * @param keyColumn identifies a rejected row, if the source has such a column
   * @param bucketCounts the tasks of each day to load, and under null those of the undated rows
   */
  public PartitionByDay(
      String rejectsPartition,
      Times times,
      String hourColumn,
      Map<String, String> sourceColumns,
      @Nullable String keyColumn,
      Map<@Nullable LocalDate, Integer> bucketCounts,
      TableFormat detail,
      TableFormat rejects) {
    this.rejectsPartition = rejectsPartition;
    this.times = times;
    this.hourColumn = hourColumn;
    this.sourceColumns = sourceColumns;
    this.keyColumn = keyColumn;
    this.bucketCounts = bucketCounts;
    this.detail = detail;
    this.rejects = rejects;
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<Batch> rows) {
    return rows.apply(
            "Assign buckets",
            FlatMapElements.into(TypeDescriptor.of(Batch.class)).via(this::assignBuckets))
        .apply(
            "Gather buckets",
            Gather.into(TypeDescriptor.of(BufferedWriteTask.class), this::toWriteTask))
        .apply("Write files", WriteFiles.create());
  }

  private List<Batch> assignBuckets(Batch batch) {
    Block raw = batch.rows();
    NumberColumn hours = times.hours(raw);
    NumberColumn days = Times.days(hours);
    Block detailRows = toDetailRows(raw, hours);
    List<Batch> buckets = new ArrayList<>();
    Groups.by(days)
        .forEach((dayRows, _) -> {
          LocalDate day = SourceSnapshot.getDay(days, dayRows[0]);
          Integer bucketCount = bucketCounts.get(day);
          if (bucketCount != null) {
            Block ofDay = selectRows(day == null ? raw : detailRows, dayRows);
            ofDay
                .hashPartition(ofDay.names(), bucketCount)
                .forEach((rows, index) ->
                    buckets.add(
                        new Batch(
                            batch.source(), new DayBucket(day, index), selectRows(ofDay, rows))));
          }
        });
    long skipped = raw.size() - buckets.stream().mapToLong(bucket -> bucket.rows().size()).sum();
    Block totals =
        Block.ofSize(1)
            .with(RowCounter.READ.name(), NumberColumn.of(raw.size()))
            .with(RowCounter.SKIPPED.name(), NumberColumn.of(skipped));
    buckets.add(new Batch(batch.source(), Totals.TOTALS, totals));
    return buckets;
  }

  private BufferedWriteTask toWriteTask(GroupKey key, List<Batch> batches) {
    BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(key.name());
    if (!(key instanceof DayBucket bucket)) {
      for (RowCounter counter : List.of(RowCounter.READ, RowCounter.SKIPPED)) {
        batches.forEach(
            totals -> task.increment(counter, totals.rows().numbers(counter.name()).values()[0]));
      }
    } else if (bucket.day() == null) {
      task.add(rejects, List.of(rejectsPartition), rejectUndated(batches));
    } else {
      task.add(
          detail,
          DayNaming.Iso.SAME_DAY.valuesOf(bucket.day()),
          Block.concat(batches.stream().map(Batch::rows).toList()));
    }
    return task.build();
  }

  private Block rejectUndated(List<Batch> batches) {
    Rejects undated = new Rejects();
    for (Batch batch : batches) {
      Block raw = batch.rows();
      for (int row = 0; row < raw.size(); row++) {
        String position =
            keyColumn == null ? batch.source() : keyColumn + "=" + raw.column(keyColumn).value(row);
        undated.addRow(position, times.explainUndated(raw, row), raw, row);
      }
    }
    return undated.build();
  }

  private Block toDetailRows(Block raw, NumberColumn hours) {
    Block rows = Block.ofSize(raw.size()).with(hourColumn, hours);
    for (Map.Entry<String, String> column : sourceColumns.entrySet()) {
      rows = rows.with(column.getKey(), Casts.text(raw.column(column.getValue())));
    }
    return rows;
  }

  private static Block selectRows(Block block, int[] rows) {
    return rows.length == block.size() ? block : block.select(rows);
  }
}
