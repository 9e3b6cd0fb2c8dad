package io.footfall.transforms.write;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;
import org.apache.hadoop.fs.Path;

/**
 * Ends a pipeline by storing its commit messages, for {@link WriteResult#read}. The runner chooses
 * one attempt per task, so a retry doubles nothing, and tasks may share a name.
 */
public final class SaveWriteResult extends PTransform<PCollection<TaskCommitMessage>, PDone> {
  private static final long serialVersionUID = 1;

  private final String directory;

  private SaveWriteResult(String directory) {
    this.directory = directory;
  }

  public static SaveWriteResult to(Path directory) {
    return new SaveWriteResult(directory.toString());
  }

  @Override
  public PDone expand(PCollection<TaskCommitMessage> messages) {
    SharedDirectory shared = SharedDirectory.create(new Path(directory));
    StageInput.of(messages)
        .planTasks("Save messages", 1, String.class, result -> save(result, shared));
    return PDone.in(messages.getPipeline());
  }

  private static List<String> save(WriteResult result, SharedDirectory shared) {
    try {
      shared.checkVisible();
      result.save(shared.path());
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("directory", directory));
  }
}
