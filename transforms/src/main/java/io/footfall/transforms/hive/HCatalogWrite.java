package io.footfall.transforms.hive;

import io.footfall.transforms.write.StageInput;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.Validate;

/**
 * The last stage of a pipeline, which rewrites its files with {@code HCatalogIO.write}. It applies
 * to tables without a native format, and to ORC tables under {@link OrcWriterKind#HCATALOG}. For
 * other tables it does nothing.
 *
 * <pre>{@code
 * try (HCatalogWrite write = HCatalogWrite.open(Map.of(orders, days), Map.of())) {
 *   write.applyTo(messages).apply(SaveWriteResult.to(directory));
 *   pipeline.run().waitUntilFinish();
 *   WriteResult result = write.complete(WriteResult.read(directory));
 *   days.forEach(day -> orders.stage(day, result, lineage));
 * }
 * }</pre>
 *
 * <p>{@link StoredTable#stage} converts any file that did not pass through here, in a pipeline of
 * its own.
 */
public final class HCatalogWrite implements Closeable {
  private final List<TableConversion> conversions = new ArrayList<>();

  private HCatalogWrite() {}

  /**
   * Creates the staging tables. The caller must hold the warehouse's lock.
   *
   * @param partitions for each table, the partitions that the pipeline may write. Each reserves one
   *     staging table. {@link #complete} writes what exceeds them in a further pipeline.
   * @param namedTaskCounts the tables whose file names must keep the names of their write tasks,
   *     because readers use {@code DataFile.shard}, each with the expected number of tasks. In
   *     other tables, the rows of a partition's tasks are merged.
   */
  public static HCatalogWrite open(
      Map<StoredTable, Set<List<String>>> partitions, Map<StoredTable, Integer> namedTaskCounts)
      throws IOException {
    Validate.isTrue(
        partitions.keySet().containsAll(namedTaskCounts.keySet()),
        "Every table of namedTaskCounts must be in partitions");
    HCatalogWrite write = new HCatalogWrite();
    try {
      partitions.forEach((table, values) -> {
        if (table.isWrittenByHCatalog()) {
          TableConversion conversion =
              new TableConversion(table, namedTaskCounts.containsKey(table));
          write.conversions.add(conversion);
          // Tasks that cover consecutive ranges share a partition at each boundary.
          int boundaryCount = Math.max(0, namedTaskCounts.getOrDefault(table, 1) - 1);
          conversion.reserveStagingTables(values.isEmpty() ? 0 : values.size() + boundaryCount);
        }
      });
      return write;
    } catch (RuntimeException e) {
      try (write) {
        throw e;
      }
    }
  }

  /**
   * Adds the writes of the files that {@code messages} name, and forwards {@code messages} with one
   * more per table, which names no files.
   */
  public PCollection<TaskCommitMessage> applyTo(PCollection<TaskCommitMessage> messages) {
    if (conversions.isEmpty()) {
      return messages;
    }
    return messages.apply("Write with HCatalog", new WriteStage(conversions));
  }

  /**
   * Verifies the row count of each staging table against {@code result}, and writes again those
   * that differ, as they do after a retried bundle.
   *
   * @return {@code result} with HCatalog's files in place of the intermediate files. Only the sum
   *     of a partition's row counts is defined. The files of a table without a native format can be
   *     staged, but not read with the table's {@code format()}.
   */
  public WriteResult complete(WriteResult result) throws IOException {
    WriteResult completed = result;
    for (TableConversion conversion : conversions) {
      conversion.convertFiles(result);
      completed = conversion.replaceFiles(completed);
    }
    return completed;
  }

  /** Drops the staging tables. The files that {@link #complete} returned remain. */
  @Override
  public void close() throws IOException {
    IOConsumer.forEach(conversions, TableConversion::close);
  }

  private static final class WriteStage
      extends PTransform<PCollection<TaskCommitMessage>, PCollection<TaskCommitMessage>> {
    private static final long serialVersionUID = 1;

    private final transient List<TableConversion> conversions;

    WriteStage(List<TableConversion> conversions) {
      this.conversions = conversions;
    }

    @Override
    public PCollection<TaskCommitMessage> expand(PCollection<TaskCommitMessage> messages) {
      // Each write is a leaf. All read the side input, so the runner repeats no earlier stage.
      StageInput input = StageInput.of(messages);
      List<SerializableFunction<WriteResult, TaskCommitMessage>> reporters = new ArrayList<>();
      conversions.forEach(conversion -> reporters.add(conversion.addWrites(input)));
      return input.planTasks(
          "Forward messages",
          1,
          TaskCommitMessage.class,
          result ->
              Stream.concat(
                      result.messages().stream(),
                      reporters.stream().map(reporter -> reporter.apply(result)))
                  .toList());
    }
  }
}
