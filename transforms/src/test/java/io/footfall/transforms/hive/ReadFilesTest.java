package io.footfall.transforms.hive;

import static io.footfall.transforms.failure.ErrorCode.CORRUPT_FILE;
import static io.footfall.transforms.failure.ErrorCode.UNSUPPORTED_TYPE;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.orc.OrcFiles;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.testing.EdgeCaseValues;
import io.footfall.transforms.testing.Row;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.TableFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(TestPipelineExtension.class)
class ReadFilesTest {
  private static final Field ID = Orders.COLUMNS.get(0);
  private static final Field ITEM = Orders.COLUMNS.get(1);
  private static final Field DAY = Orders.KEYS.get(0);
  private static final Field ADDED = Field.string("added", "");
  private static final TableFormat TABLE =
      new TableFormat(
          "orders",
          List.of(
              new Field("id", Field.Type.of("bigint"), ""),
              new Field("item", Field.Type.of("string"), ""),
              new Field("added", Field.Type.of("string"), "")),
          List.of(Field.string("day", "")),
          new OrcFiles(CompressionKind.NONE),
          "");

  @TempDir Path tempDirectory;

  @Test
  void columnsAndPartitionKeysComeInTheOrderAskedFor(TestPipeline pipeline) throws IOException {
    DataFile file =
        file(Orders.COLUMNS, EdgeCaseValues.texts().stream().map(text -> Row.of(1, text)).toList());

    PAssert.that(Row.withSources(pipeline.apply(ReadFiles.of(List.of(whole(file, DAY, ITEM)), 2))))
        .containsInAnyOrder(
            EdgeCaseValues.texts().stream().map(text -> Row.of("orders", "07-01", text)).toList());
    pipeline.run();
  }

  @ParameterizedTest
  @CsvSource({"_col0, _col1", "ID, Item", "id, former_name"})
  void olderFilesAreReadByPositionAndLackTheColumnsAddedSince(String first, String second)
      throws IOException {
    DataFile file =
        file(
            List.of(Field.integer(first, ""), Field.string(second, "")), List.of(Row.of(1, "tea")));

    assertThat(read(file, ITEM, ADDED, ID)).containsExactly(Row.of("tea", null, 1));
  }

  @Test
  void namesWinOverPositions() throws IOException {
    assertThat(read(file(List.of(ADDED, ID), List.of(Row.of("new", 1))), ID, ITEM, ADDED))
        .containsExactly(Row.of(1, null, "new"));
  }

  @Test
  void columnsThatHoldOnlyEmptyStringsOrOnlyNullsStaySo() throws IOException {
    for (List<Row> rows :
        List.of(
            Collections.nCopies(3000, Row.of(null, "")),
            Collections.nCopies(3000, Row.of(0, null)),
            List.of(Row.of(0, ""), Row.of(null, null)))) {
      assertThat(read(file(Orders.COLUMNS, rows), ID, ITEM)).isEqualTo(rows);
    }
  }

  @Test
  void partitionKeysAloneStillGiveEveryRow() throws IOException {
    assertThat(read(file(Orders.COLUMNS, List.of(Row.of(1, "tea"), Row.of(2, "rice"))), DAY))
        .containsExactly(Row.of("07-01"), Row.of("07-01"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 50})
  void splitsOfMultiStripeFilesContainEveryRowOnce(int pieces) throws IOException {
    List<DataFile> files = List.of(stripes(0, 10), stripes(1000, 1), stripes(1100, 5));

    List<Batch> batches =
        ScanTask.planSplits(List.of("07-01"), files, pieces).stream()
            .map(splits ->
                ReadFiles.read(
                    new ScanTask("orders", new GroupKey.Index(0), TABLE, List.of(ID), splits)))
            .toList();

    assertThat(Row.in(batches))
        .isEqualTo(IntStream.range(0, 1600).mapToObj(id -> Row.of(id)).toList());
    assertThat(batches).allMatch(batch -> batch.rows().size() <= 1600 / pieces + 300);
  }

  @Test
  void aColumnOfAnotherTypeIsRefusedByName() throws IOException {
    DataFile file = file(List.of(Field.string("id", "")), List.of(Row.of("1")));

    assertFails(UNSUPPORTED_TYPE, () -> read(file, ID)).contains(file.location(), "id as string");
  }

  @Test
  void aTruncatedFileIsRefusedByName() throws IOException {
    byte[] whole =
        Storage.read(file(Orders.COLUMNS, List.of(Row.of(0, "tea"), Row.of(1, null))).path());
    for (int length = 1; length < whole.length; length++) {
      Path cut =
          Files.write(tempDirectory.resolve("cut-at-" + length), Arrays.copyOf(whole, length));
      DataFile file = new DataFile("file:" + cut, length, 0);

      assertFails(CORRUPT_FILE, () -> read(file, ID)).contains(file.location());
    }
  }

  private static ScanTask whole(DataFile file, Field... fields) {
    return ScanTask.whole(
        "orders", new GroupKey.Index(0), TABLE, List.of(fields), List.of("07-01"), file);
  }

  private static List<Row> read(DataFile file, Field... fields) {
    return Row.in(ReadFiles.read(whole(file, fields)).rows());
  }

  private DataFile file(List<Field> fields, List<Row> rows) throws IOException {
    BufferedWriteTask task =
        Orders.createTask(
            "only",
            TableFormat.scratch("orders", fields, Warehouse.rootOf(tempDirectory)),
            "07-01",
            Row.block(fields, rows));
    return Orders.write(tempDirectory, List.of(task))
        .written("orders", List.of("07-01"))
        .get(0)
        .file();
  }

  /** A file of consecutive ids, a hundred in each stripe. */
  private DataFile stripes(int firstId, int stripes) throws IOException {
    Path file = tempDirectory.resolve("from" + firstId);
    var path = Warehouse.rootOf(file);
    TypeDescription schema = TypeDescription.fromString("struct<id:bigint>");
    try (Writer writer =
        OrcFile.createWriter(
            path,
            OrcFile.writerOptions(new Configuration(false))
                .fileSystem(Storage.of(path))
                .setSchema(schema))) {
      for (int stripe = 0; stripe < stripes; stripe++) {
        long first = firstId + stripe * 100L;
        VectorizedRowBatch batch = schema.createRowBatch(100);
        Arrays.setAll(((LongColumnVector) batch.cols[0]).vector, row -> first + row);
        batch.size = 100;
        writer.addRowBatch(batch);
        writer.writeIntermediateFooter();
      }
    }
    return new DataFile(path.toString(), Files.size(file), 0);
  }
}
