package io.footfall.transforms.hive;

import io.footfall.transforms.block.Field;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads any table of a warehouse by name. Only a table without a native format needs a pipeline.
 */
public final class TableBrowser {
  private final StoredTable table;

  /** Refuses an unknown {@code name}, and lists the existing tables. */
  public TableBrowser(Warehouse warehouse, String name) {
    String[] parts = name.split("\\.", 2);
    if (parts.length < 2) {
      throw warehouse.createMissingTableError(name);
    }
    table = warehouse.require(parts[0], parts[1]);
  }

  /** The columns, then the partition keys. */
  public List<String> columns() {
    return Field.names(table.declared().fields());
  }

  /** The partitions by {@code k=v/k=v} name. An unpartitioned table has one, with an empty name. */
  public SortedMap<String, StoredPartition> partitions() {
    SortedMap<String, StoredPartition> partitions = new TreeMap<>();
    table
        .partitions()
        .forEach(partition -> partitions.put(table.partitionName(partition.values()), partition));
    return partitions;
  }

  /** Prepares {@link StoredPartition#rows} for all partitions at once. */
  public void prefetchRowCounts() {
    table.prefetchPartitions(
        table.partitions().stream().filter(partition -> !partition.isIntact()).toList());
  }

  /** Passes the first {@code limit} rows to {@code action}, in partition order. */
  public void forRows(long limit, Consumer<List<@Nullable Object>> action) {
    long[] remaining = {limit};
    for (StoredPartition partition : partitions().values()) {
      if (remaining[0] == 0) {
        return;
      }
      for (ScanTask scanTask :
          ScanTask.byFile(table, table.declared().fields(), List.of(partition))) {
        if (remaining[0] == 0) {
          return;
        }
        ReadFiles.stream(
            scanTask,
            block -> {
              for (int row = 0; row < block.size() && remaining[0] > 0; row++, remaining[0]--) {
                action.accept(block.row(row));
              }
              return remaining[0] > 0;
            });
      }
    }
  }
}
