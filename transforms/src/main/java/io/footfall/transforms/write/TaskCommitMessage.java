package io.footfall.transforms.write;

import io.footfall.transforms.format.DataFile;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The result of one attempt that wrote all of a {@link WriteTask}.
 *
 * @param task the {@link WriteTask#name}
 */
public record TaskCommitMessage(
    String task, List<WrittenFile> files, Map<Counter, Long> counters, List<InputError> errors)
    implements Serializable {

  /** The message of a task that reports no errors. */
  public TaskCommitMessage(String task, List<WrittenFile> files, Map<Counter, Long> counters) {
    this(task, files, counters, List.of());
  }

  /** A closed file, with its writer's row count. */
  public record WrittenFile(String table, List<String> partition, DataFile file, long rows)
      implements Serializable {}
}
