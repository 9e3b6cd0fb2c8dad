package io.footfall.transforms.compare;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Counts the output of {@link CompareRows} for each source, and keeps a few of its rows, so that
 * the driver can report differences of any size.
 */
public final class SampleDifferences
    extends PTransform<PCollection<Batch>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;
  private static final int MAX_EXAMPLES = 10;

  /**
   * How {@code table} differs from the expected rows.
   *
   * @param examples some of the rows, each with {@code surplus}: below 0 where the table lacks it
   */
  public record Difference(
      String table, long missing, long extra, List<Map<String, @Nullable Object>> examples) {}

  private record DifferentRows(String source, boolean areMissing) implements Counter {}

  private final List<Field> columns;
  private final TableFormat examples;

  /** The compared rows have {@code fields}. Their examples are written to {@code scratch}. */
  public SampleDifferences(List<Field> fields, Path scratch) {
    this.columns =
        Stream.concat(fields.stream(), Stream.of(Field.bigint(CompareRows.SURPLUS, ""))).toList();
    this.examples = TableFormat.scratch("examples", columns, scratch);
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<Batch> differences) {
    return differences
        .apply(
            "Sample",
            MapElements.into(TypeDescriptor.of(BufferedWriteTask.class)).via(this::sampleRows))
        .apply("Write files", WriteFiles.create());
  }

  private BufferedWriteTask sampleRows(Batch different) {
    BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(different.group());
    for (long surplus : different.rows().numbers(CompareRows.SURPLUS).values()) {
      task.increment(new DifferentRows(different.source(), surplus < 0), Math.abs(surplus));
    }
    task.add(
        examples, List.of(different.source()), different.rows().filter(row -> row < MAX_EXAMPLES));
    return task.build();
  }

  /** How {@code source} differs, if it does, according to what the pipeline has {@code written}. */
  public Optional<Difference> readDifference(String source, WriteResult written) {
    List<Map<String, @Nullable Object>> samples = new ArrayList<>();
    for (DataFile file : written.files(examples.table(), List.of(source)).files()) {
      Block rows =
          ReadFiles.read(
                  ScanTask.whole(source, new GroupKey.Index(0), examples, columns, List.of(), file))
              .rows();
      for (int row = 0; row < rows.size() && samples.size() < MAX_EXAMPLES; row++) {
        Map<String, @Nullable Object> sample = new LinkedHashMap<>();
        for (String name : rows.names()) {
          sample.put(name, rows.column(name).value(row));
        }
        samples.add(sample);
      }
    }
    long missing = written.count(new DifferentRows(source, true));
    long extra = written.count(new DifferentRows(source, false));
    return missing + extra == 0
        ? Optional.empty()
        : Optional.of(new Difference(source, missing, extra, samples));
  }
}
