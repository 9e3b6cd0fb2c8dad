package io.footfall.transforms.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.table.StorageSpec;
import io.footfall.transforms.table.TableDefinitions;
import io.footfall.transforms.text.Delimited;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * An unpartitioned table of tab-separated text, stored in one file that is replaced atomically. Its
 * values must contain no tab or line break.
 *
 * <pre>{@code
 * new SmallTable("shop", "totals", "Orders a day", columns).replace(warehouse, lock, rows);
 * }</pre>
 */
public record SmallTable(String database, String name, String comment, List<Field> columns) {
  /** Hive's name for a table's only file, so that the rename replaces a file that Hive wrote. */
  private static final String FILE = "000000_0";

  /** Refuses an existing table that would misread the file. */
  public void check(Warehouse warehouse) {
    Optional<Table> existing = warehouse.table(database, name);
    if (existing.isEmpty()) {
      return;
    }
    List<String> names =
        existing.get().getSd().getCols().stream().map(FieldSchema::getName).toList();
    if (!TableDefinitions.isTabSeparated(existing.get().getSd())
        || existing.get().getPartitionKeysSize() > 0
        || names.size() != columns.size()) {
      throw ErrorCode.INCOMPATIBLE_TABLE.toException(
          "The Hive table %s.%s must be unpartitioned, tab-separated text with the columns %s. Drop or rename it, then rerun.",
          database, name, String.join(", ", Field.names(columns)));
    }
  }

  /** Replaces the table's content with {@code rows}, and creates the table if it is absent. */
  public void replace(
      Warehouse warehouse, CommitGuard commitGuard, List<? extends List<@Nullable String>> rows)
      throws IOException {
    commitGuard.before(CommitStep.REPLACE_FILES, database + "." + name);
    HiveTable declared =
        new HiveTable(
            database,
            name,
            comment,
            columns,
            List.of(),
            StorageSpec.text(Delimited.forHive('\t')),
            false);
    warehouse.createIfAbsent(
        TableDefinitions.create(declared, new Path(warehouse.databaseDirectory(database), name)));
    Path directory = new Path(warehouse.table(database, name).orElseThrow().getSd().getLocation());
    StringBuilder text = new StringBuilder();
    for (List<@Nullable String> row : rows) {
      text.append(
          row.stream()
              .map(value -> value == null ? "\\N" : value)
              .collect(joining("\t", "", "\n")));
    }
    Storage.replace(new Path(directory, FILE), text.toString().getBytes(UTF_8));
    for (DataFile other : DataFile.list(directory)) {
      if (!other.path().getName().equals(FILE)) {
        Storage.move(
            other.path(),
            new Path(
                directory, Storage.HIDDEN + "/" + warehouse.run() + "/" + other.path().getName()));
      }
    }
    Storage.write(new Path(directory, "_SUCCESS"), new byte[0]);
  }
}
