package io.footfall.transforms.hive;

import io.footfall.transforms.task.Spread;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteTask;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** A first stage that needs no shuffle: each task streams its share of the input into files. */
public final class RunWriteTasks extends PTransform<PBegin, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  private final transient List<WriteTask> writeTasks;
  private final int parallelism;

  private RunWriteTasks(List<WriteTask> writeTasks, int parallelism) {
    this.writeTasks = writeTasks;
    this.parallelism = parallelism;
  }

  public static RunWriteTasks of(List<? extends WriteTask> writeTasks, int parallelism) {
    return new RunWriteTasks(List.copyOf(writeTasks), parallelism);
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PBegin begin) {
    return begin
        .apply("Distribute", Spread.over(parallelism, writeTasks, WriteTask.class))
        .apply("Write files", WriteFiles.create());
  }
}
