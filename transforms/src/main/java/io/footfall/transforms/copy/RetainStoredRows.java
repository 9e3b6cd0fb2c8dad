package io.footfall.transforms.copy;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.block.KeySet;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.StageInput;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteResult;
import io.footfall.transforms.write.WriteTask;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * A stage that copies the stored rows of partitions into their next content, except the rows of
 * keys that the stage before it has replaced.
 */
public final class RetainStoredRows
    extends PTransform<PCollection<TaskCommitMessage>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  /** The stored rows of {@code table} that were written again. */
  record RetainedRows(String table) implements Counter {}

  /**
   * The {@code stored} rows of a partition. Those are dropped whose key is in {@code replacedKeys}
   * or in the new rows, whose keys may be equal to those only under the source's collation.
   */
  public record Partition(
      TableFormat table,
      List<String> values,
      List<ScanTask> stored,
      String keyColumn,
      TextColumn replacedKeys)
      implements Serializable {}

  private record Task(Partition partition, List<DataFile> newFiles) implements WriteTask {
    @Override
    public String name() {
      return "retained";
    }

    @Override
    public void writeTo(TaskWriter writer) {
      TableFormat table = partition.table;
      String key = partition.keyColumn;
      List<Field> keyField =
          table.columns().stream().filter(field -> field.name().equals(key)).toList();
      KeySet removedKeys = new KeySet();
      removedKeys.addAll(partition.replacedKeys);
      for (DataFile file : newFiles) {
        ScanTask scan =
            ScanTask.whole(
                table.table(), new GroupKey.Index(0), table, keyField, partition.values, file);
        ReadFiles.forEachBlock(scan, block -> removedKeys.addAll(block.column(key)));
      }
      for (ScanTask scan : partition.stored) {
        ReadFiles.forEachBlock(
            scan,
            block -> {
              Block retained = removedKeys.without(block, key);
              writer.add(table, partition.values, retained);
              writer.increment(new RetainedRows(table.table()), retained.size());
            });
      }
    }
  }

  private final List<Partition> partitions;

  public RetainStoredRows(List<Partition> partitions) {
    this.partitions = List.copyOf(partitions);
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<TaskCommitMessage> upstream) {
    if (partitions.isEmpty()) {
      return upstream;
    }
    StageInput input = StageInput.of(upstream);
    return input.forwardWith(
        input
            .planTasks("Plan", partitions.size(), Task.class, this::planTasks)
            .apply("Write files", WriteFiles.create()));
  }

  private List<Task> planTasks(WriteResult written) {
    return partitions.stream()
        .map(partition ->
            new Task(partition, written.files(partition.table.table(), partition.values).files()))
        .toList();
  }
}
