package io.footfall.transforms.hive;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.TableFormat;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The splits of a table that one task reads into memory.
 *
 * @param source the {@link Batch#source} of its rows
 * @param group the {@link Batch#key} of its rows
 * @param fields the columns and partition keys to read
 */
public record ScanTask(
    String source, GroupKey group, TableFormat table, List<Field> fields, List<FileSplit> splits)
    implements Serializable {
  private static final long MAX_ROWS = 400_000;

  /** Limits the compressed size, for tables with wide rows. */
  private static final long MAX_BYTES = 48 << 20;

  /** The dictionaries of more rows than this exceed the CPU cache. */
  private static final long COMBINED_ROWS = 100_000;

  /** A task for all of {@code file}, regardless of its size. */
  public static ScanTask whole(
      String source,
      GroupKey group,
      TableFormat table,
      List<Field> fields,
      List<String> partition,
      DataFile file) {
    return new ScanTask(
        source, group, table, fields, List.of(new FileSplit(partition, file, 0, file.bytes())));
  }

  /**
   * A task for each file of {@code partitions}, to be streamed. Its source is the file's location.
   */
  public static List<ScanTask> byFile(
      StoredTable table, List<Field> fields, Collection<StoredPartition> partitions) {
    table.prefetchPartitions(partitions);
    return partitions.stream()
        .flatMap(partition ->
            table.listScanFiles(partition).stream()
                .map(file ->
                    whole(
                        file.location(),
                        new GroupKey.Index(0),
                        table.format(),
                        fields,
                        partition.values(),
                        file)))
        .toList();
  }

  /** A copy with {@code otherSource} as its source. */
  public ScanTask as(String otherSource) {
    return new ScanTask(otherSource, group, table, fields, splits);
  }

  /**
   * Splits each partition into tasks of bounded size. Their source is the table's name, and their
   * groups are numbered from 0.
   */
  public static List<ScanTask> planSplits(
      StoredTable table, List<Field> fields, Collection<StoredPartition> partitions) {
    return planSplits(table.format(), fields, listFiles(table, partitions));
  }

  public static List<ScanTask> planSplits(
      TableFormat table, List<Field> fields, List<PartitionFiles> partitions) {
    return planSplits(table, fields, partitions, 0);
  }

  /**
   * Like {@link #planSplits}, but small partitions share a task, and so a dictionary, as long as at
   * least {@code tasks} remain.
   */
  public static List<ScanTask> combineSplits(
      StoredTable table, List<Field> fields, Collection<StoredPartition> partitions, int tasks) {
    return combineSplits(table.format(), fields, listFiles(table, partitions), tasks);
  }

  public static List<ScanTask> combineSplits(
      TableFormat table, List<Field> fields, List<PartitionFiles> partitions, int tasks) {
    long rows = partitions.stream().mapToLong(PartitionFiles::rows).sum();
    long rounds = Spread.tasksFor(rows, COMBINED_ROWS * tasks);
    return planSplits(table, fields, partitions, rows / (rounds * tasks));
  }

  private static List<PartitionFiles> listFiles(
      StoredTable table, Collection<StoredPartition> partitions) {
    table.prefetchPartitions(partitions);
    return partitions.stream().map(table::filesOf).toList();
  }

  /** Adds partitions to a task until it has {@code targetRowCount} rows. */
  private static List<ScanTask> planSplits(
      TableFormat format,
      List<Field> fields,
      List<PartitionFiles> partitions,
      long targetRowCount) {
    List<List<FileSplit>> scanTasks = new ArrayList<>();
    long taskRowCount = targetRowCount;
    long taskBytes = 0;
    for (PartitionFiles partition : partitions) {
      long rows = partition.rows();
      long bytes = DataFile.totalBytes(partition.files());
      int taskCount = Math.max(Spread.tasksFor(rows, MAX_ROWS), Spread.tasksFor(bytes, MAX_BYTES));
      for (List<FileSplit> splits : planSplits(partition.values(), partition.files(), taskCount)) {
        if (taskRowCount >= targetRowCount
            || taskRowCount + rows > MAX_ROWS
            || taskBytes + bytes > MAX_BYTES) {
          scanTasks.add(new ArrayList<>());
          taskRowCount = 0;
          taskBytes = 0;
        }
        scanTasks.getLast().addAll(splits);
        taskRowCount += rows;
        taskBytes += bytes;
      }
    }
    return IntStream.range(0, scanTasks.size())
        .mapToObj(i ->
            new ScanTask(format.table(), new GroupKey.Index(i), format, fields, scanTasks.get(i)))
        .toList();
  }

  /** Divides the concatenation of {@code files} into {@code taskCount} ranges of equal size. */
  static List<List<FileSplit>> planSplits(
      List<String> partition, List<DataFile> files, int taskCount) {
    long bytesPerTask = Math.ceilDiv(DataFile.totalBytes(files), taskCount);
    List<List<FileSplit>> scanTasks = new ArrayList<>();
    long remainingBytes = 0;
    for (DataFile file : files) {
      for (long offset = 0, length;
          offset < file.bytes();
          offset += length, remainingBytes -= length) {
        if (remainingBytes == 0) {
          scanTasks.add(new ArrayList<>());
          remainingBytes = bytesPerTask;
        }
        length = Math.min(remainingBytes, file.bytes() - offset);
        scanTasks.getLast().add(new FileSplit(partition, file, offset, length));
      }
    }
    return scanTasks;
  }
}
