package io.footfall.transforms.hive;

import static io.footfall.transforms.failure.ErrorCode.UNKNOWN_TABLE_NAME;
import static io.footfall.transforms.failure.ErrorCode.UNSUPPORTED_FORMAT;
import static io.footfall.transforms.failure.ErrorCode.WAREHOUSE_EMPTY;
import static io.footfall.transforms.failure.ErrorCode.WAREHOUSE_MOVED;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.testing.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarehouseTest {
  private final HiveTable orders = Orders.declare();

  @Test
  void aSnapshotOfAnAbsentWarehouseCreatesNothing(@TempDir Path tempDirectory) throws IOException {
    try (Warehouse nothing = Warehouse.snapshot(tempDirectory.resolve("absent"))) {
      assertThat(nothing.open(orders).partitions()).isEmpty();
      assertFails(WAREHOUSE_EMPTY, () -> new TableBrowser(nothing, "shop.orders"))
          .contains("shop.orders");
    }
    assertThat(tempDirectory).isEmptyDirectory();
  }

  @Test
  void aWarehouseCanBeReopenedButNotMoved(@TempDir Path scratch) throws IOException {
    Path tempDirectory = Files.createDirectory(scratch.resolve("here"));
    try (Warehouse warehouse = Warehouse.embedded(tempDirectory)) {
      new PublishPartitions(warehouse, (_, _) -> {})
          .publish(
              Orders.stage(
                  warehouse.open(orders),
                  scratch,
                  Map.of("a", List.of(Row.of(1, "tea")), "b", List.of(Row.of(2, "rice")))));
    }

    try (Warehouse snapshot = Warehouse.snapshot(tempDirectory)) {
      List<Row> shown = new ArrayList<>();
      new TableBrowser(snapshot, orders.toString()).forRows(1, row -> shown.add(new Row(row)));
      assertThat(shown).containsExactly(Row.of(1, "tea", "a"));
      assertFails(UNKNOWN_TABLE_NAME, () -> new TableBrowser(snapshot, "shop.odrers"))
          .contains(orders.toString());
    }

    Path moved = Files.move(tempDirectory, scratch.resolve("there"));
    assertFails(WAREHOUSE_MOVED, () -> Warehouse.embedded(moved).close())
        .contains("was made in " + tempDirectory);
  }

  @Test
  void aPartitionInALaterFormatIsRefused() {
    assertFails(
            UNSUPPORTED_FORMAT,
            () -> PartitionMetadata.read(Map.of("footfall.format", "2"), "shop.orders/day=a"))
        .contains("shop.orders/day=a", "Upgrade");
  }
}
