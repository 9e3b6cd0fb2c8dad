package io.footfall.transforms.aggregate;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.export.WriteStaging;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.StageInput;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.io.Serializable;
import java.util.List;
import java.util.NavigableMap;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * The export stage: copies result partitions into staging tables of the target database, with
 * JdbcIO. Tables are filled one after another, so that connections stay within the database's
 * limit.
 */
public final class ExportPeriods
    extends PTransform<PCollection<TaskCommitMessage>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  /** A scan of result rows, and the conversion of its block to the target's columns. */
  public record Task(ScanTask scan, SerializableFunction<Block, Block> conversion)
      implements Serializable {
    private Batch read() {
      Batch batch = ReadFiles.read(scan);
      return new Batch(batch.source(), batch.key(), conversion.apply(batch.rows()));
    }
  }

  /** Plans the tasks of one table, on a worker. */
  public interface TaskPlanner extends Serializable {
    List<Task> planTasks(TableFormat table, NavigableMap<Period, PartitionFiles> partitions);
  }

  /** The export of one result table, over {@code connections} connections. */
  public record Table(
      StagePartitions partitions, TaskPlanner planner, int connections, WriteStaging staging) {}

  private final transient List<Table> tables;
  private final StageMarkers markers;

  public ExportPeriods(List<Table> tables, StageMarkers markers) {
    this.tables = List.copyOf(tables);
    this.markers = markers;
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<TaskCommitMessage> upstream) {
    PCollection<TaskCommitMessage> messages = upstream;
    for (Table table : tables) {
      messages =
          messages.apply(table.partitions().table().table(), new ExportTable(table, markers));
    }
    return messages;
  }

  private static final class ExportTable
      extends PTransform<PCollection<TaskCommitMessage>, PCollection<TaskCommitMessage>> {
    private static final long serialVersionUID = 1;

    private final transient Table table;
    private final StagePartitions partitions;
    private final TaskPlanner planner;
    private final StageMarkers markers;

    ExportTable(Table table, StageMarkers markers) {
      this.table = table;
      this.partitions = table.partitions();
      this.planner = table.planner();
      this.markers = markers;
    }

    @Override
    public PCollection<TaskCommitMessage> expand(PCollection<TaskCommitMessage> upstream) {
      StageInput input = StageInput.of(upstream);
      // The output is empty, but makes the next stage wait for the rows.
      return input.forwardWith(
          input
              .planTasks("Plan scans", table.connections(), Task.class, this::planTasks)
              .apply(
                  "Read results", MapElements.into(TypeDescriptor.of(Batch.class)).via(Task::read))
              .apply("Write staging table", table.staging())
              .apply(
                  "Await rows",
                  FlatMapElements.into(TypeDescriptor.of(TaskCommitMessage.class))
                      .via(_ -> List.of())));
    }

    private List<Task> planTasks(WriteResult written) {
      markers.markStart(StageMarkers.Stage.EXPORT);
      return planner.planTasks(partitions.table(), partitions.resolve(written));
    }
  }
}
