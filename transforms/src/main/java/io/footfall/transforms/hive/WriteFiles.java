package io.footfall.transforms.hive;

import io.footfall.transforms.write.SharedDirectory;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link WriteTask}s, which write files into hidden directories, and emits a {@link
 * TaskCommitMessage} for each. Every attempt has its own file names, and only the files of the
 * attempt that the runner accepts are committed.
 *
 * <pre>{@code
 * tasks.apply(WriteFiles.create()).apply(SaveWriteResult.to(directory));
 * pipeline.run().waitUntilFinish();
 * table.stage(partition, WriteResult.read(directory), lineage);
 * }</pre>
 */
public final class WriteFiles
    extends PTransform<PCollection<? extends WriteTask>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  private WriteFiles() {}

  public static WriteFiles create() {
    return new WriteFiles();
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<? extends WriteTask> writeTasks) {
    String shared =
        writeTasks
            .getPipeline()
            .getOptions()
            .as(SharedDirectory.Options.class)
            .getSharedDirectory();
    return writeTasks.apply(
        MapElements.into(TypeDescriptor.of(TaskCommitMessage.class))
            .via((WriteTask task) -> write(task, shared)));
  }

  private static TaskCommitMessage write(WriteTask task, @Nullable String sharedDirectory) {
    try {
      if (sharedDirectory != null) {
        new SharedDirectory(sharedDirectory).checkVisible();
      }
      TaskWriter writer = new TaskWriter(task.name());
      try (writer) {
        task.writeTo(writer);
      }
      return writer.commitMessage();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
