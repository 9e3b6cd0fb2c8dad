package io.footfall.transforms.hive;

import static io.footfall.transforms.failure.FootfallException.Kind.REFUSED;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.table.TableDefinitions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TableDefinitionsTest {
  private final HiveTable declared = Orders.declare();
  private final Table table =
      TableDefinitions.create(declared, Warehouse.rootOf(Path.of("/orders")));

  TableDefinitionsTest() throws IOException {}

  @Test
  void aNewTableHasItsCommentsAndCodec() {
    assertThat(table.getParameters())
        .containsEntry("comment", "Paid orders")
        .containsEntry("orc.compress", "SNAPPY");
    assertThat(table.getSd().getCols())
        .containsExactly(
            new FieldSchema("id", "bigint", "Order"),
            new FieldSchema("item", "string", "What was bought"));
  }

  @Test
  void anExistingTableMayHaveMoreColumnsInAnotherOrder() {
    table
        .getSd()
        .setCols(
            List.of(
                new FieldSchema("price", "double", ""),
                new FieldSchema("item", "string", ""),
                new FieldSchema("id", "int", "")));

    assertThatCode(() -> TableDefinitions.check(declared, table)).doesNotThrowAnyException();
  }

  static Stream<Arguments> unusableTables() {
    return Stream.of(
        refusal("is transactional", table -> table.putToParameters("transactional", "TRUE")),
        refusal("is bucketed", table -> table.getSd().setNumBuckets(4)),
        refusal(
            "is not stored as ORC",
            table -> table.getSd().setInputFormat("org.apache.hadoop.mapred.TextInputFormat")),
        refusal(
            "is partitioned by [month]", table -> table.getPartitionKeys().get(0).setName("month")),
        refusal("ADD COLUMNS (`item` string)", table -> table.getSd().getCols().remove(1)),
        refusal(
            "CHANGE `item` `item` string",
            table -> table.getSd().getCols().get(1).setType("varchar(32)")),
        refusal(
            "CHANGE `id` `id` bigint", table -> table.getSd().getCols().get(0).setType("string")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("unusableTables")
  void aTableThatNewFilesWouldBreakIsRefusedByName(String message, Consumer<Table> change) {
    change.accept(table);

    assertFails(REFUSED, () -> TableDefinitions.check(declared, table))
        .contains(declared.toString(), message);
  }

  private static Arguments refusal(String message, Consumer<Table> change) {
    return arguments(message, change);
  }
}
