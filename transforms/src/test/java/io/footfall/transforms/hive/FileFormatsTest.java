package io.footfall.transforms.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.parquet.ParquetFiles;
import io.footfall.transforms.format.text.TextFiles;
import io.footfall.transforms.text.Compression;
import io.footfall.transforms.text.Delimited;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(TestPipelineExtension.class)
class FileFormatsTest {
  private static final List<Field> FIELDS =
      List.of(Field.bigint("id", ""), Field.string("note", ""));
  private static final List<List<Object>> ROWS =
      LongStream.range(0, 300)
          .mapToObj(id ->
              Arrays.<Object>asList(
                  id, id % 7 == 0 ? null : "a,\n\r\\N北" + "x".repeat((int) id % 5)))
          .toList();
  private static final Delimited ESCAPED =
      new Delimited(Delimited.Dialect.HIVE_WITH_BREAKS, ',', '\\', Delimited.NONE, "\\N", "\\N");

  @TempDir Path tempDirectory;

  @Test
  void everyRowIsReadOnceForAnySplitSize(TestPipeline pipeline) throws IOException {
    List<ScanTask> scanTasks = new ArrayList<>();
    List<FileFormat> formats =
        List.of(
            ParquetFiles.SNAPPY,
            new TextFiles(ESCAPED, Compression.NONE),
            new TextFiles(ESCAPED, Compression.SNAPPY));
    for (FileFormat format : formats) {
      TableFormat table =
          new TableFormat("notes", FIELDS, List.of(), format, "file:" + tempDirectory);
      TaskWriter files = new TaskWriter("task");
      try (files) {
        files.add(table, List.of(), Block.of(FIELDS, ROWS.subList(0, 100)));
        files.add(table, List.of(), Block.of(FIELDS, ROWS.subList(100, 300)));
      }
      assertThat(files.commitMessage().files())
          .singleElement()
          .extracting(TaskCommitMessage.WrittenFile::rows)
          .isEqualTo(300L);
      ScanTask.planSplits(List.of(), List.of(files.commitMessage().files().get(0).file()), 97)
          .forEach(splits ->
              scanTasks.add(new ScanTask("notes", new GroupKey.Index(0), table, FIELDS, splits)));
    }

    PAssert.that(
            pipeline
                .apply(ReadFiles.of(scanTasks, 2))
                .apply(
                    FlatMapElements.into(TypeDescriptors.strings())
                        .via((Batch batch) ->
                            batch.rows().rows().stream().map(Object::toString).toList())))
        .containsInAnyOrder(
            formats.stream().flatMap(format -> ROWS.stream().map(Object::toString)).toList());
    pipeline.run();
  }

  @Test
  void aFailedAppendIsRolledBack() throws IOException {
    DataFile file =
        new DataFile("file:" + Files.writeString(tempDirectory.resolve("new"), "1"), 1, 0);
    Path old =
        Files.writeString(
            Files.createDirectory(tempDirectory.resolve("table")).resolve("old"), "2");
    var table = Warehouse.rootOf(tempDirectory.resolve("table"));

    assertThatThrownBy(() ->
            Append.files(
                Map.of(file, table),
                Warehouse.rootOf(tempDirectory),
                () -> {
                  throw new IllegalStateException("the metastore is down");
                }))
        .hasMessage("the metastore is down");

    assertThat(DataFile.list(table)).extracting(DataFile::location).containsExactly("file:" + old);
  }
}
