package io.footfall.transforms.write;

import java.io.IOException;
import java.io.Serializable;

/**
 * All that one task writes. It is written whole by one attempt, so its rows always come from the
 * same read of their source. A {@link BufferedWriteTask} holds its rows; other feeds read theirs as
 * they write, and so can be of any size.
 *
 * <pre>{@code
 * pipeline.apply(Spread.over(4, writeTasks, WriteTask.class)).apply("Write files", WriteFiles.create()).apply(SaveWriteResult.to(directory));
 * }</pre>
 */
public interface WriteTask extends Serializable {
  /** Starts the names of its files. */
  String name();

  void writeTo(TaskWriter files) throws IOException;
}
