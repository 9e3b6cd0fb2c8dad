package io.footfall.transforms.hive;

import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.write.SaveWriteResult;
import io.footfall.transforms.write.SharedDirectory;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import io.footfall.transforms.write.WriteTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.apache.hadoop.fs.Path;

/** Runs pipelines, such as those in which a {@link Warehouse} reads and writes through HCatalog. */
public interface PipelineLauncher {
  /**
   * Builds a pipeline and runs it to completion. Throws if it fails.
   *
   * @param title describes the pipeline to the user
   * @param tasks the parallelism after a shuffle
   */
  void run(String title, int tasks, Consumer<Pipeline> steps);

  /**
   * Runs a pipeline that writes files, and returns its commit messages by way of {@code scratch}.
   */
  default WriteResult write(
      Path scratch,
      String title,
      int tasks,
      Function<Pipeline, PCollection<TaskCommitMessage>> stages) {
    SharedDirectory shared = SharedDirectory.create(new Path(scratch, Storage.uniqueName()));
    run(
        title,
        tasks,
        pipeline -> {
          pipeline
              .getOptions()
              .as(SharedDirectory.Options.class)
              .setSharedDirectory(shared.location());
          stages.apply(pipeline).apply("Save result", SaveWriteResult.to(shared.path()));
        });
    try {
      return WriteResult.read(shared.path());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs {@code writeTasks}, at most {@code tasks} at a time. */
  default WriteResult write(
      Path scratch, String title, int tasks, List<? extends WriteTask> writeTasks) {
    return writeTasks.isEmpty()
        ? WriteResult.EMPTY
        : write(
            scratch,
            title,
            tasks,
            pipeline -> pipeline.apply("Write", RunWriteTasks.of(writeTasks, tasks)));
  }

  /** Uses Beam's default runner, which is DirectRunner. */
  static PipelineLauncher onDefaultRunner() {
    return (_, _, steps) -> {
      Pipeline pipeline = Pipeline.create();
      steps.accept(pipeline);
      pipeline.run().waitUntilFinish();
    };
  }
}
