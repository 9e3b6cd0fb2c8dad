package io.footfall.pipeline.transfer;

import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.copy.ColumnMapping;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.hive.HCatalogWrite;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.table.StorageClauses;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * An import into a Hive table. An existing table keeps its columns and format.
 *
 * @param storageSpec for a table that is created
 * @param mayMapByPosition whether to map columns by position if their names differ from the table's
 */
public record IntoHive(
    HiveName name,
    Creation creation,
    StorageClauses storageSpec,
    boolean overwrite,
    boolean mayMapByPosition)
    implements Import.Target {
  /** Whether the table is created. */
  public enum Creation {
    NEVER,
    IF_ABSENT,
    ALWAYS
  }

  /** Waits for the lock, because Sqoop's users start many imports at once. */
  @Override
  public void fill(RunContext context, JdbcScan source, Import.Copying copying) throws IOException {
    List<Field> fields = source.fields();
    try (WarehouseSession session = WarehouseSession.forWriting(context, true)) {
      StoredTable table = open(session, source);
      name.checkPartitionKeys(table);
      TableFormat format = table.format();
      boolean inOrder =
          mayMapByPosition
              && format.partitionKeys().isEmpty()
              && format.columns().size() == fields.size()
              && !Field.names(format.columns()).containsAll(Field.names(fields));
      ColumnMapping columnMapping =
          inOrder
              ? ColumnMapping.inOrder(format)
              : ColumnMapping.of(fields, format, name.partition());
      WriteResult writeResult;
      // The rows choose their partitions, so no staging table can be reserved in advance.
      try (HCatalogWrite write = HCatalogWrite.open(Map.of(table, Set.of()), Map.of())) {
        writeResult = write.complete(copying.into(columnMapping, session.scratchDirectory()));
      }

      Set<List<String>> partitions = new HashSet<>(writeResult.partitions(format.table()));
      if (columnMapping.dynamicKeys().isEmpty()) {
        partitions.add(format.partitionKeys().stream().map(name.partition()::get).toList());
      }
      partitions.forEach(
          values -> table.stage(values, writeResult, new Lineage("", true, new TreeSet<>())));
      if (overwrite) {
        session.publisher().publish(table);
      } else {
        session.publisher().append(table);
      }
    }
  }

  private StoredTable open(WarehouseSession session, JdbcScan source) throws IOException {
    Optional<StoredTable> existing = session.openExisting(name.database(), name.table());
    if (existing.isPresent() && creation == Creation.ALWAYS) {
      throw ErrorCode.TARGET_EXISTS.toException(
          "The Hive table %s exists already. Leave out the flag that creates it.", name);
    }
    if (existing.isEmpty() && creation == Creation.NEVER) {
      throw ErrorCode.TABLE_NOT_FOUND.toException(
          "There is no Hive table %s. Add --create-hcatalog-table, or correct the name.", name);
    }
    if (existing.isPresent()) {
      return existing.get();
    }
    List<Field> keys =
        storageSpec.partitionKeys().isEmpty()
            ? name.partition().keySet().stream().map(key -> Field.string(key, "")).toList()
            : storageSpec.partitionKeys();
    List<Field> columns =
        source.fields().stream()
            .filter(field -> !Field.names(keys).contains(field.name()))
            .toList();
    return session
        .open(
            new HiveTable(
                name.database(),
                name.table(),
                "Imported from " + source.name(),
                columns,
                keys,
                storageSpec.storageSpec(),
                false))
        .checkWritable();
  }
}
