package io.footfall.pipeline.transfer;

import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.export.ExportRows;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.parquet.ParquetFiles;
import io.footfall.transforms.format.text.TextFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.text.Compression;
import io.footfall.transforms.text.Delimited;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Copies a Hive table or files into a MySQL table, atomically.
 *
 * @param columns the columns to export; empty for all of the source's
 */
public record TableExport(
    RunContext context,
    JdbcScan table,
    List<String> columns,
    ExportRows.Mode mode,
    List<String> keys) {
  public static final String STEP = "export";

  /** Maps columns and partition keys by name. */
  public void fromHive(HiveName name, JobMetrics metrics) throws IOException {
    context.engine().warmUp();

    try (WarehouseSession session = WarehouseSession.forReading(context)) {
      StoredTable stored = session.warehouse().require(name.database(), name.table());
      name.checkPartitionKeys(stored);
      List<String> keyNames = stored.format().partitionKeys();
      List<StoredPartition> partitions =
          stored.partitions().stream()
              .filter(partition ->
                  name.partition().entrySet().stream()
                      .allMatch(key ->
                          partition
                              .values()
                              .get(keyNames.indexOf(key.getKey()))
                              .equals(key.getValue())))
              .sorted(Comparator.comparing(partition -> partition.values().toString()))
              .toList();
      if (partitions.isEmpty() && !name.partition().isEmpty()) {
        throw FootfallException.refused(
            "%s has no partition with %s. See which it has: footfall partitions %1$s",
            name, name.partition());
      }
      for (StoredPartition partition : partitions) {
        if (partition.hasLostFiles()) {
          throw FootfallException.refused(
              "%s has lost some of its files. Load it again, then export it.",
              stored.describe(partition.values()));
        }
      }
      JdbcScan target =
          selectByName(stored.declared().columns(), stored.declared().fields(), name.toString());
      // Closing the warehouse deletes the copies of a table that HCatalog has read.
      export(
          target,
          ScanTask.byFile(stored, retainSelected(stored.declared().fields(), target), partitions),
          metrics);
    }
  }

  /** Maps Parquet columns by name, and text fields by position. */
  public void fromFiles(String pattern, Delimited text, JobMetrics metrics) throws IOException {
    context.engine().warmUp();
    Path glob = Storage.qualified(pattern);
    List<DataFile> files = DataFile.among(Storage.matching(glob));
    if (files.isEmpty() && !Storage.exists(glob)) {
      throw ErrorCode.FILE_NOT_FOUND.toException("No file matches %s. Correct --export-dir.", glob);
    }
    if (files.stream().anyMatch(file -> file.location().endsWith(".orc"))) {
      throw FootfallException.usage(
          "%s holds ORC files. Name their table with --hcatalog-table instead.", pattern);
    }
    boolean isParquet = !files.isEmpty() && ParquetFiles.isParquet(files.getFirst());
    List<Field> stored =
        isParquet
            ? ParquetFiles.columnsOf(files.getFirst())
            : table.selectColumns(columns).fieldsOfLines();
    JdbcScan target =
        isParquet ? selectByName(stored, stored, pattern) : table.selectColumns(columns);
    TableFormat format =
        new TableFormat(
            pattern,
            stored,
            List.of(),
            isParquet ? ParquetFiles.SNAPPY : new TextFiles(text, Compression.NONE),
            "");
    export(
        target,
        files.stream()
            .map(file ->
                ScanTask.whole(
                    file.location(),
                    new GroupKey.Name(""),
                    format,
                    retainSelected(stored, target),
                    List.of(),
                    file))
            .toList(),
        metrics);
  }

  /** Refuses to omit one of {@code requiredFields}, unless the user has listed the columns. */
  private JdbcScan selectByName(List<Field> requiredFields, List<Field> fields, String source) {
    List<String> names = Field.names(fields);
    List<String> missingColumns =
        Field.names(requiredFields).stream().filter(name -> table.find(name).isEmpty()).toList();
    if (columns.isEmpty() && !missingColumns.isEmpty()) {
      throw ErrorCode.COLUMN_NOT_FOUND.toException(
          "The MySQL table %s has no column %s. Add it, or name those to export with --columns.",
          table.name(), String.join(", ", missingColumns));
    }
    JdbcScan target =
        table.selectColumns(
            columns.isEmpty()
                ? names.stream().filter(name -> table.find(name).isPresent()).toList()
                : columns);
    for (Field requested : target.fields()) {
      if (!names.contains(requested.name())) {
        throw ErrorCode.COLUMN_NOT_FOUND.toException(
            "%s has no column %s. Its columns are: %s.",
            source, requested.name(), String.join(", ", names));
      }
    }
    return target;
  }

  private static List<Field> retainSelected(List<Field> fields, JdbcScan target) {
    List<String> requested = Field.names(target.fields());
    return fields.stream().filter(field -> requested.contains(field.name())).toList();
  }

  private void export(JdbcScan target, List<ScanTask> scanTasks, JobMetrics metrics)
      throws IOException {
    Path scratch = Storage.temporaryDirectory();
    ExportRows rows =
        new ExportRows(target, scanTasks, mode, keys, new Path(scratch, "marks").toString());
    rows.check();
    try {
      WriteResult writeResult =
          context.engine().write(scratch, "Exporting to " + table.name(), 1, List.of(rows));
      metrics.add(STEP, RowCounter.READ, writeResult.count(ExportRows.SENT));
      metrics.add(STEP, RowCounter.UNMATCHED, writeResult.count(ExportRows.UNMATCHED));
      metrics.add(
          STEP,
          RowCounter.WRITTEN,
          writeResult.count(ExportRows.SENT) - writeResult.count(ExportRows.UNMATCHED));
    } finally {
      Storage.delete(scratch);
    }
  }
}
