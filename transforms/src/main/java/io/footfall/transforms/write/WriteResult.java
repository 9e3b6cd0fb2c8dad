package io.footfall.transforms.write;

import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.hadoop.fs.Path;

/** The files and counters of finished {@link WriteTask}s. */
public final class WriteResult {
  /** Keeps a side input from being empty. It is no part of a result. */
  static final TaskCommitMessage SEED = new TaskCommitMessage("", List.of(), Map.of());

  public static final WriteResult EMPTY = of(List.of());

  private static final String FILE_NAME = "commit-messages";

  private final List<TaskCommitMessage> messages;
  private final Map<String, Map<List<String>, List<TaskCommitMessage.WrittenFile>>> files =
      new HashMap<>();
  private final Map<Counter, Long> counters = new HashMap<>();

  private WriteResult(List<TaskCommitMessage> messages) {
    this.messages = messages;
    for (TaskCommitMessage message : messages) {
      for (TaskCommitMessage.WrittenFile file : message.files()) {
        files
            .computeIfAbsent(file.table(), _ -> new HashMap<>())
            .computeIfAbsent(file.partition(), _ -> new ArrayList<>())
            .add(file);
      }
      message.counters().forEach((counter, amount) -> counters.merge(counter, amount, Long::sum));
    }
  }

  /** Orders {@code messages} by task name. */
  public static WriteResult of(Iterable<TaskCommitMessage> messages) {
    return new WriteResult(
        StreamSupport.stream(messages.spliterator(), false)
            .filter(message -> !message.equals(SEED))
            .sorted(Comparator.comparing(TaskCommitMessage::task))
            .toList());
  }

  void save(Path directory) throws IOException {
    Storage.replace(
        new Path(directory, FILE_NAME),
        SerializableUtils.serializeToByteArray(messages.toArray(TaskCommitMessage[]::new)));
  }

  /** Reads what {@link SaveWriteResult} stored in {@code directory}. */
  public static WriteResult read(Path directory) throws IOException {
    Path file = new Path(directory, FILE_NAME);
    return new WriteResult(
        List.of(
            (TaskCommitMessage[])
                SerializableUtils.deserializeFromByteArray(Storage.read(file), file.toString())));
  }

  public List<TaskCommitMessage> messages() {
    return messages;
  }

  /** The union with the result of another pipeline. */
  public WriteResult plus(WriteResult other) {
    return new WriteResult(Stream.concat(messages.stream(), other.messages.stream()).toList());
  }

  public List<TaskCommitMessage.WrittenFile> written(String table, List<String> partition) {
    return files.getOrDefault(table, Map.of()).getOrDefault(partition, List.of());
  }

  public PartitionFiles files(String table, List<String> partition) {
    List<DataFile> dataFiles =
        written(table, partition).stream().map(TaskCommitMessage.WrittenFile::file).toList();
    return new PartitionFiles(partition, dataFiles, rows(table, partition));
  }

  /** The partitions of {@code table} that got rows. */
  public Set<List<String>> partitions(String table) {
    return Set.copyOf(files.getOrDefault(table, Map.of()).keySet());
  }

  public long rows(String table, List<String> partition) {
    return written(table, partition).stream().mapToLong(TaskCommitMessage.WrittenFile::rows).sum();
  }

  /** The rows written to all partitions of {@code table}. */
  public long rows(String table) {
    return partitions(table).stream().mapToLong(partition -> rows(table, partition)).sum();
  }

  /** The distinct messages of the errors that tasks reported for {@code partition}, sorted. */
  public List<String> errors(List<String> partition) {
    return messages.stream()
        .flatMap(message -> message.errors().stream())
        .filter(error -> error.partition().equals(partition))
        .map(InputError::message)
        .distinct()
        .sorted()
        .toList();
  }

  /** The sum of {@code counter} over all tasks. */
  public long count(Counter counter) {
    return counters.getOrDefault(counter, 0L);
  }

  /** The sums of all counters of {@code type}. */
  public <C extends Counter> Map<C, Long> counts(Class<C> type) {
    return counters.keySet().stream()
        .filter(type::isInstance)
        .collect(toMap(type::cast, this::count));
  }
}
