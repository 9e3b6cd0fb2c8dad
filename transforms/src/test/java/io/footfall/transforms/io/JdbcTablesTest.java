package io.footfall.transforms.io;

import static io.footfall.transforms.failure.ErrorCode.INVALID_DATA;
import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static io.footfall.transforms.testing.BeamRows.createRows;
import static io.footfall.transforms.testing.BeamRows.rowOf;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.export.TargetColumns;
import io.footfall.transforms.export.WriteStaging;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.testing.Databases;
import io.footfall.transforms.testing.Pipelines;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.FixedPrecisionNumeric;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;

class JdbcTablesTest {
  private static final FieldType DATETIME = FieldType.logicalType(SqlTypes.DATETIME);
  private static final Schema ORDER =
      Schema.builder()
          .addNullableField("day", FieldType.logicalType(SqlTypes.DATE))
          .addNullableStringField("item")
          .addNullableField("price", FieldType.logicalType(FixedPrecisionNumeric.of(5, 2)))
          .addNullableDoubleField("weight")
          .addNullableBooleanField("paid")
          .addNullableField("paid_at", DATETIME)
          .build();
  private static final LocalDate DAY = LocalDate.of(2019, 7, 1);

  private final TestDatabase server = SqlServer.shared().createDatabase();
  private final Database database = Databases.of(server);
  private final WriteJdbcTable write = WriteJdbcTable.to(database, "orders").withReplaceKey("day");

  @Test
  void createsTheTableAndThenReplacesOnlyTheInputsKeys() {
    assertThat(writeRows(order(DAY, "tea"), order(DAY, "tea"), order(DAY.plusDays(1), "old")))
        .containsExactly(3L);
    assertThat(
            writeRows(
                order(DAY.plusDays(1), "北京'\\"),
                rowOf(ORDER, DAY.plusDays(1), null, null, null, null, null)))
        .containsExactly(2L);

    List<String> tea = List.of("2019-07-01", "tea", "1.50", "0.25", "1", "2019-07-01 09:30:00");
    assertThat(server.query("SELECT * FROM orders"))
        .containsExactlyInAnyOrder(
            tea,
            tea,
            List.of("2019-07-02", "北京'\\", "1.50", "0.25", "1", "2019-07-01 09:30:00"),
            Arrays.asList("2019-07-02", null, null, null, null, null));
    assertThat(server.query("SHOW TABLES"))
        .containsExactlyInAnyOrder(List.of("orders"), List.of("footfall_loads"));
  }

  @Test
  void anEmptyInputCreatesTheTable() {
    assertThat(writeRows()).containsExactly(0L);
    assertThat(server.query("SELECT * FROM orders")).isEmpty();
  }

  @Test
  void aRefusedValueLeavesTheTableUnchanged() {
    server.execute(
        "CREATE TABLE orders (day DATE, item VARCHAR(3), price DECIMAL(5,1), weight DOUBLE, paid BOOLEAN, paid_at DATETIME(3))");
    LocalDateTime millis = DAY.atTime(0, 0, 0, 1_000_000);
    writeRows(rowOf(ORDER, DAY, "tea", null, null, null, millis));

    assertFails(FootfallException.Kind.REFUSED, () -> writeRows(order(DAY, "coffee")))
        .contains("item");
    assertFails(INVALID_DATA, () -> writeRows(order(null, "tea"))).contains("[day] = [null]");
    assertFails(
            VALUE_DOES_NOT_FIT,
            () -> writeRows(rowOf(ORDER, DAY, "", new BigDecimal("1.25"), null, null, null)))
        .contains("'1.25'", "orders.price");
    assertFails(
            VALUE_DOES_NOT_FIT,
            () -> writeRows(rowOf(ORDER, DAY, "", null, null, null, millis.plusNanos(1000))))
        .contains("orders.paid_at");
    assertThat(server.query("SELECT item, MICROSECOND(paid_at) FROM orders"))
        .containsExactly(List.of("tea", "1000"));
  }

  @Test
  void repeatedStagingAndCommitsAddNoRows() {
    List<Field> fields = List.of(Field.integer("id", ""));
    JdbcCommit commit =
        new JdbcCommit(
            database, TargetColumns.of(database, "ids", fields), List.of("id"), "write1");
    WriteStaging staging = commit.createStaging();
    // The two attempts get the same rows in different bundles and orders.
    for (List<NumberColumn> bundles :
        List.of(
            List.of(NumberColumn.of(1, 1, 2, 3, 4)),
            List.of(NumberColumn.of(4, 1), NumberColumn.of(3, 2, 1)))) {
      Pipelines.run(
          Pipeline.create()
              .apply(
                  Create.of(
                      bundles.stream()
                          .map(ids -> Block.ofSize(ids.size()).with("id", ids))
                          .toList()))
              .apply(new ShardBlocks(List.of(), 2))
              .apply(staging));
    }
    var summaries =
        List.of(
            new JdbcCommit.ShardSummary(
                5, Set.of(List.of("1"), List.of("2"), List.of("3"), List.of("4"))));

    assertThat(List.of(commit.run(summaries), commit.run(summaries))).containsExactly(5L, 5L);
    assertThat(server.query("SELECT GROUP_CONCAT(id ORDER BY id) FROM ids"))
        .containsExactly(List.of("1,1,2,3,4"));
  }

  @Test
  void readsColumnsWithTheirTypes() {
    server.execute(
        "CREATE TABLE orders (Id INT PRIMARY KEY, day DATE, paid_at DATETIME(6), price DECIMAL(5,2), image BLOB, note TEXT)",
        "INSERT INTO orders VALUES (1, '2019-07-01', '2019-07-01 09:30:00.000001', 1.5, x'00ff', ''), (2, NULL, NULL, NULL, NULL, ''), (3, NULL, NULL, NULL, NULL, 'skip')");
    Pipeline pipeline = Pipeline.create();

    PCollection<Row> rows =
        pipeline.apply(
            ReadJdbcTable.from(database, "orders")
                .withFields("Id", "day", "paid_at", "price", "image")
                .where("note = ''"));

    assertThat(rows.getSchema().getFieldNames())
        .containsExactly("Id", "day", "paid_at", "price", "image");
    PAssert.that(rows)
        .containsInAnyOrder(
            rowOf(
                rows.getSchema(),
                1,
                DAY,
                DAY.atTime(9, 30, 0, 1000),
                new BigDecimal("1.50"),
                new byte[] {0, -1}),
            rowOf(rows.getSchema(), 2, null, null, null, null));
    pipeline.run();
  }

  @Test
  void rejectsInvalidArguments() {
    PCollection<Row> rows = createRows(Pipeline.create(), ORDER);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> ReadJdbcTable.from(database, " "))
        .withMessageContaining("table must not be blank");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rows.apply(WriteJdbcTable.to(database, "orders")))
        .withMessageContaining("replaceKey is required");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rows.apply(write.withReplaceKey("month")))
        .withMessageContaining("replaceKey names the field month");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rows.apply(write.withReplaceKey("weight")))
        .withMessageContaining("weight is double");
  }

  @Test
  void displaysNoPassword() {
    assertThat(
            DisplayData.from(write).toString()
                + DisplayData.from(ReadJdbcTable.from(database, "orders")))
        .contains("orders")
        .doesNotContain(server.password());
  }

  private List<Long> writeRows(Row... rows) {
    return Pipelines.run(createRows(Pipeline.create(), ORDER, rows).apply(write));
  }

  private static Row order(LocalDate day, String item) {
    return rowOf(ORDER, day, item, new BigDecimal("1.50"), 0.25, true, DAY.atTime(9, 30));
  }
}
