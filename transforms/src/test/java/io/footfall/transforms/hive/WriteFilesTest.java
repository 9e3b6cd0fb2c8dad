package io.footfall.transforms.hive;

import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.orc.OrcFiles;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.testing.EdgeCaseValues;
import io.footfall.transforms.testing.Row;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.LongWritable;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteFilesTest {
  private static final List<String> DAY = List.of("07-01");

  @TempDir Path tempDirectory;

  @Test
  void hivesOwnReaderGetsEveryValueBack() throws IOException {
    List<Row> rows = new ArrayList<>(EdgeCaseValues.rows(new Random(1), 3000));
    EdgeCaseValues.texts().forEach(text -> rows.add(Row.of(null, text)));
    // Runs that fill whole batches of the writer.
    for (Row repeated : List.of(Row.of(null, null), Row.of(0, ""), Row.of(7, "same"))) {
      rows.addAll(Collections.nCopies(2100, repeated));
    }

    assertThat(readWithHive(write(format(), Row.block(Orders.COLUMNS, rows)))).isEqualTo(rows);
  }

  @Test
  void columnsAreMappedByNameAndMissingOnesAreNull() throws IOException {
    TableFormat wider =
        new TableFormat(
            "orders",
            List.of(
                new Field("price", Field.Type.of("decimal(9,2)"), ""),
                new Field("item", Field.Type.of("string"), ""),
                new Field("tags", Field.Type.of("array<string>"), ""),
                new Field("id", Field.Type.of("bigint"), ""),
                new Field("paid", Field.Type.of("timestamp"), ""),
                new Field("note", Field.Type.of("string"), "")),
            List.of(Field.string("day", "")),
            new OrcFiles(CompressionKind.ZLIB),
            "file:" + tempDirectory);

    DataFile file =
        write(
            wider,
            Row.block(
                List.of(Field.bigint("ID", ""), Field.string("Item", "")),
                Row.of(1, "tea"),
                Row.of(2, "rice")));

    assertThat(readWithHive(file))
        .containsExactly(
            Row.of(null, "tea", null, 1, null, null), Row.of(null, "rice", null, 2, null, null));
  }

  @Test
  void onlyTheAcceptedAttemptIsCounted() throws IOException {
    BufferedWriteTask first =
        Orders.createTask(
            "first",
            format(),
            "07-01",
            Row.block(Orders.COLUMNS, Row.of(1, "tea"), Row.of(2, "rice")));
    BufferedWriteTask second =
        Orders.createTask(
            "second", format(), "07-01", Row.block(Orders.COLUMNS, Row.of(3, "salt")));
    try (TaskWriter lostAttempt = new TaskWriter(first.name())) {
      first.writeTo(lostAttempt);
    }

    WriteResult writeResult = Orders.write(tempDirectory, List.of(first, second));

    assertThat(tempDirectory.resolve("work").toFile().list()).hasSize(3);
    assertThat(writeResult.written("orders", DAY))
        .extracting(TaskCommitMessage.WrittenFile::rows)
        .containsExactlyInAnyOrder(2L, 1L);
    assertThat(writeResult.count(Orders.Counters.READ_ROWS)).isEqualTo(3);
  }

  @Test
  void tasksWithOneNameKeepAllTheirRows() throws IOException {
    WriteResult writeResult =
        Orders.write(
            tempDirectory,
            List.of(
                Orders.createTask(
                    "same",
                    format(),
                    "07-01",
                    Row.block(Orders.COLUMNS, Row.of(1, "tea"), Row.of(2, "rice"))),
                Orders.createTask(
                    "same", format(), "07-01", Row.block(Orders.COLUMNS, Row.of(3, "salt")))));

    assertThat(writeResult.rows("orders", DAY)).isEqualTo(3);
  }

  @Test
  void noRowsMakeNoFile() throws IOException {
    WriteResult writeResult =
        Orders.write(
            tempDirectory,
            List.of(Orders.createTask("empty", format(), "07-01", Row.block(Orders.COLUMNS))));

    assertThat(writeResult.written("orders", DAY)).isEmpty();
  }

  @Test
  void intOverflowIsRefused() {
    List<Field> fields = List.of(Field.integer("id", ""));

    assertFails(
            VALUE_DOES_NOT_FIT,
            () ->
                write(
                    TableFormat.scratch("orders", fields, Warehouse.rootOf(tempDirectory)),
                    Row.block(fields, Row.of(4294967295L))))
        .contains("4294967295", "ALTER TABLE orders CHANGE `id` `id` bigint");
  }

  private TableFormat format() {
    return TableFormat.scratch(
        "orders", Orders.COLUMNS, Warehouse.rootOf(tempDirectory.resolve("work")));
  }

  private DataFile write(TableFormat format, Block rows) throws IOException {
    return Orders.write(tempDirectory, List.of(Orders.createTask("only", format, "07-01", rows)))
        .written("orders", DAY)
        .get(0)
        .file();
  }

  private static List<Row> readWithHive(DataFile file) throws IOException {
    var reader =
        org.apache.hadoop.hive.ql.io.orc.OrcFile.createReader(Storage.of(file.path()), file.path());
    StructObjectInspector inspector = (StructObjectInspector) reader.getObjectInspector();
    List<Row> rows = new ArrayList<>();
    var records = reader.rows();
    while (records.hasNext()) {
      rows.add(
          Row.of(
              inspector.getStructFieldsDataAsList(records.next(null)).stream()
                  .map(value ->
                      value instanceof LongWritable number
                          ? (Object) number.get()
                          : Objects.toString(value, null))
                  .toArray()));
    }
    records.close();
    return rows;
  }
}
