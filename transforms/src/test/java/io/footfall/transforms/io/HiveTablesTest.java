package io.footfall.transforms.io;

import static io.footfall.transforms.failure.ErrorCode.LOCK_HELD;
import static io.footfall.transforms.testing.BeamRows.createRows;
import static io.footfall.transforms.testing.BeamRows.rowOf;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.hive.Warehouse;
import io.footfall.transforms.lock.WriteLock;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.testing.Pipelines;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.FixedPrecisionNumeric;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiveTablesTest {
  private static final Schema ORDER =
      Schema.builder()
          .addNullableStringField("item")
          .addNullableField("price", FieldType.logicalType(FixedPrecisionNumeric.of(5, 2)))
          .addNullableBooleanField("paid")
          .addNullableField("paid_at", FieldType.logicalType(SqlTypes.DATETIME))
          .addNullableInt32Field("store")
          .build();

  @TempDir static Path directory;

  private final WarehouseAddress warehouse = WarehouseAddress.embedded(directory);

  @Test
  void replacesOnlyTheInputsPartitions() {
    WriteHiveTable write = WriteHiveTable.to(warehouse, "shop.orders").withPartitionKeys("store");
    ReadHiveTable read = ReadHiveTable.from(warehouse, "shop.orders");

    assertThat(
            writeRows(write, order("tea", 1), order("tea", 1), order("old", 2), Row.nullRow(ORDER)))
        .containsExactly(4L);
    assertThat(writeRows(write, order("new", 2))).containsExactly(1L);

    Pipeline pipeline = Pipeline.create();
    PAssert.that(pipeline.apply("All", read))
        .containsInAnyOrder(order("tea", 1), order("tea", 1), order("new", 2), Row.nullRow(ORDER));
    PCollection<Row> selected =
        pipeline.apply(
            "Selected",
            read.withFields("store", "item")
                .withPartitionFilter(values -> values.get("store").equals("2")));
    PAssert.that(selected).containsInAnyOrder(rowOf(selected.getSchema(), 2, "new"));
    pipeline.run();
    assertThat(directory.resolve("shop.db/orders/store=2")).isDirectoryContaining("glob:**.orc");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> writeRows(write.withPartitionKeys("item")))
        .withMessageContaining("partitionKeys must be [store]");
  }

  @Test
  void aRepeatedCommitKeepsTheRowsOfOneAttempt() throws IOException {
    List<Field> fields = List.of(Field.integer("id", ""));
    HiveCommit commit =
        HiveCommit.prepare(
            warehouse,
            new HiveTable("shop", "ids", "", fields, List.of(), CompressionKind.SNAPPY, false),
            Duration.ZERO);
    List<TaskCommitMessage> attempts = new ArrayList<>();
    for (int attempt = 0; attempt < 2; attempt++) {
      TaskWriter writer = new TaskWriter("rows-0");
      writer.add(commit.format(), List.of(), Block.of(fields, List.of(List.of(7))));
      writer.close();
      attempts.add(writer.commitMessage());
    }
    WriteResult result = WriteResult.of(attempts.subList(1, 2));

    try (var _ =
        WriteLock.tryAcquire(Warehouse.rootOf(directory.resolve(Storage.HIDDEN))).orElseThrow()) {
      assertFails(LOCK_HELD, () -> commit.run(result)).contains("lockTimeout");
    }
    assertThat(List.of(commit.run(result), commit.run(result))).containsExactly(1L, 1L);

    assertThat(Pipelines.run(Pipeline.create().apply(ReadHiveTable.from(warehouse, "shop.ids"))))
        .map(row -> row.getInt32("id"))
        .containsExactly(7);
  }

  @Test
  void rejectsInvalidArguments() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ReadHiveTable.from(warehouse, "orders"))
        .withMessageContaining("database.name, but is orders");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> WarehouseAddress.remote("metastore"))
        .withMessageContaining("thrift://, but is metastore");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> writeRows(WriteHiveTable.to(warehouse, "shop.other").withPartitionKeys("day")))
        .withMessageContaining("partitionKeys names the field day");
  }

  private static List<Long> writeRows(WriteHiveTable write, Row... rows) {
    return Pipelines.run(createRows(Pipeline.create(), ORDER, rows).apply(write));
  }

  private static Row order(String item, int store) {
    return rowOf(
        ORDER,
        item,
        new BigDecimal("1.50"),
        true,
        LocalDateTime.of(2019, 7, 1, 9, 30, 0, 1000),
        store);
  }
}
