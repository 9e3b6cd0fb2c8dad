package io.footfall.transforms.hive;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.format.RowSink;
import io.footfall.transforms.task.Spread;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * Reads each {@link ScanTask} into one block, with only the requested columns.
 *
 * <pre>{@code
 * List<ScanTask> scanTasks = ScanTask.planSplits(orders, fields, orders.partitions());
 * PCollection<Batch> batches = pipeline.apply(ReadFiles.of(scanTasks, 8));
 * }</pre>
 */
public final class ReadFiles extends PTransform<PBegin, PCollection<Batch>> {
  private static final long serialVersionUID = 1;

  private final transient List<ScanTask> scanTasks;
  private final int tasks;

  private ReadFiles(List<ScanTask> scanTasks, int tasks) {
    this.scanTasks = scanTasks;
    this.tasks = tasks;
  }

  public static ReadFiles of(List<ScanTask> scanTasks, int tasks) {
    return new ReadFiles(scanTasks, tasks);
  }

  @Override
  public PCollection<Batch> expand(PBegin begin) {
    return begin
        .apply(Spread.over(tasks, scanTasks, ScanTask.class))
        .apply(MapElements.into(TypeDescriptor.of(Batch.class)).via(ReadFiles::read));
  }

  /** Reads {@code scanTask}. The rows and their order are deterministic. */
  public static Batch read(ScanTask scanTask) {
    RowSink sink = RowSink.whole(getStoredFields(scanTask));
    IntArrayList splitIndexes = new IntArrayList();
    for (int split = 0; split < scanTask.splits().size(); split++) {
      int first = splitIndexes.size();
      read(scanTask, split, sink);
      splitIndexes.size(Math.toIntExact(sink.rows()));
      Arrays.fill(splitIndexes.elements(), first, splitIndexes.size(), split);
    }
    return new Batch(
        scanTask.source(),
        scanTask.group(),
        addPartitionKeys(scanTask, sink.take(), splitIndexes.toIntArray()));
  }

  /** Reads a {@code scanTask} of any size in small blocks, while {@code consumer} returns true. */
  public static void stream(ScanTask scanTask, Predicate<Block> consumer) {
    for (int split = 0; split < scanTask.splits().size(); split++) {
      int current = split;
      RowSink sink =
          RowSink.inBlocks(
              getStoredFields(scanTask),
              block -> {
                int[] splitIndexes = new int[block.size()];
                Arrays.fill(splitIndexes, current);
                return consumer.test(addPartitionKeys(scanTask, block, splitIndexes));
              });
      read(scanTask, split, sink);
      if (!sink.flush()) {
        return;
      }
    }
  }

  public static void forEachBlock(ScanTask scanTask, Consumer<Block> action) {
    stream(
        scanTask,
        block -> {
          action.accept(block);
          return true;
        });
  }

  private static List<Field> getStoredFields(ScanTask scanTask) {
    return scanTask.fields().stream()
        .filter(field -> !scanTask.table().partitionKeys().contains(field.name()))
        .toList();
  }

  private static void read(ScanTask scanTask, int split, RowSink sink) {
    try {
      scanTask
          .table()
          .files()
          .read(scanTask.splits().get(split), Field.names(scanTask.table().columns()), sink);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Block addPartitionKeys(ScanTask scanTask, Block stored, int[] splitIndexes) {
    List<String> keys = scanTask.table().partitionKeys();
    Block block = stored;
    for (int key = 0; key < keys.size(); key++) {
      TextColumn.Builder values = new TextColumn.Builder();
      for (FileSplit split : scanTask.splits()) {
        String value = split.partition().get(key);
        values.add(value.equals(StoredTable.NULL_PARTITION) ? null : value);
      }
      block = block.with(keys.get(key), values.build().select(splitIndexes));
    }
    return block.project(Field.names(scanTask.fields()));
  }
}
