package io.footfall.transforms.hive;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.testing.Row;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.SaveWriteResult;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.orc.CompressionKind;

/** A small table, and the steps that fill and read it. */
final class Orders {
  static final List<Field> COLUMNS =
      List.of(Field.bigint("id", "Order"), Field.string("item", "What was bought"));
  static final List<Field> KEYS = List.of(Field.string("day", "When"));
  static final Lineage LINEAGE =
      new Lineage("inputs", true, new TreeSet<>(Set.of("orders_06", "orders_07")));

  enum Counters implements Counter {
    READ_ROWS
  }

  private Orders() {}

  /** The table, under a name that no other test uses. */
  static HiveTable declare() {
    return new HiveTable(
        "shop",
        "orders_" + Storage.uniqueName(),
        "Paid orders",
        COLUMNS,
        KEYS,
        CompressionKind.SNAPPY,
        false);
  }

  /** The table as a run of its own sees it, without the second that reopening a metastore takes. */
  static StoredTable openInNewRun(Warehouse warehouse, HiveTable declared) {
    return new StoredTable(
        warehouse,
        declared,
        warehouse.open(declared).definition(),
        warehouse
            .table(declared.database(), declared.name())
            .map(warehouse::partitions)
            .orElse(List.of()),
        Storage.uniqueName());
  }

  static BufferedWriteTask createTask(String name, TableFormat format, String day, Block rows) {
    BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(name);
    task.add(format, List.of(day), rows);
    task.increment(Counters.READ_ROWS, rows.size());
    return task.build();
  }

  static WriteResult write(Path tempDirectory, List<BufferedWriteTask> tasks) throws IOException {
    var writeResult = Warehouse.rootOf(tempDirectory.resolve("messages-" + Storage.uniqueName()));
    Pipeline pipeline = Pipeline.create();
    pipeline
        .apply(Create.of(tasks).withCoder(SerializableCoder.of(BufferedWriteTask.class)))
        .apply("Write files", WriteFiles.create())
        .apply(SaveWriteResult.to(writeResult));
    pipeline.run().waitUntilFinish();
    return WriteResult.read(writeResult);
  }

  /** Stages each day's rows, in a file per row. */
  static StoredTable stage(StoredTable table, Path tempDirectory, Map<String, List<Row>> days)
      throws IOException {
    List<BufferedWriteTask> tasks = new ArrayList<>();
    days.forEach((day, rows) ->
        rows.forEach(row ->
            tasks.add(
                createTask("part" + tasks.size(), table.format(), day, Row.block(COLUMNS, row)))));
    WriteResult writeResult = write(tempDirectory, tasks);
    days.keySet().forEach(day -> table.stage(List.of(day), writeResult, LINEAGE));
    return table;
  }

  /** What a query sees: the rows, by id, in the directory that the metastore names for each day. */
  static Map<String, List<Row>> query(Warehouse warehouse, HiveTable declared) {
    StoredTable table = warehouse.open(declared);
    Map<String, List<Row>> days = new TreeMap<>();
    for (StoredPartition partition : table.partitions()) {
      List<Row> rows =
          new ArrayList<>(
              Row.in(
                  ScanTask.planSplits(table, COLUMNS, List.of(partition)).stream()
                      .map(ReadFiles::read)
                      .toList()));
      rows.sort(Comparator.comparing(row -> (Long) row.get(0)));
      days.put(partition.values().get(0), rows);
    }
    return days;
  }
}
