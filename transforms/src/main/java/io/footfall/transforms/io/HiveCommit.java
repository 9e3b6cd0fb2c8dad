package io.footfall.transforms.io;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.PublishPartitions;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.hive.Warehouse;
import io.footfall.transforms.lock.WriteLock;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.Validate;
import org.apache.hadoop.fs.Path;

/**
 * The commit of a {@link WriteHiveTable}. It is idempotent: a partition's lineage records {@code
 * writeId}, and a repeated commit skips the partitions that have it.
 *
 * @param declared the table to create if there is none
 * @param format that of the table when the pipeline was built
 */
record HiveCommit(
    WarehouseAddress address,
    HiveTable declared,
    TableFormat format,
    String writeId,
    Duration lockTimeout)
    implements Serializable {

  /** Validates the table, and changes nothing. */
  static HiveCommit prepare(WarehouseAddress address, HiveTable declared, Duration lockTimeout) {
    try (Warehouse warehouse = address.openForReading()) {
      TableFormat format = openTable(warehouse, declared).format();
      List<String> keys = Field.names(declared.partitionKeys());
      Validate.isTrue(
          format.partitionKeys().equals(keys),
          "partitionKeys must be %s, as in %s, but is %s",
          format.partitionKeys(),
          declared,
          keys);
      // These files are written without the lock, and another run's recovery deletes every work
      // directory.
      Path directory = new Path(new Path(format.workDirectory()).getParent(), "rows");
      return new HiveCommit(
          address,
          declared,
          new TableFormat(
              format.table(),
              format.columns(),
              format.keys(),
              format.files(),
              directory.toString()),
          warehouse.run(),
          lockTimeout);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static StoredTable openTable(Warehouse warehouse, HiveTable declared) {
    StoredTable table =
        warehouse
            .existing(declared.database(), declared.name())
            .orElseGet(() -> warehouse.open(declared));
    return new HiveTableName(declared.database(), declared.name())
        .checkNativeFormat(table.checkWritable());
  }

  /** Publishes the files of {@code result}, and returns their row count. */
  long run(WriteResult result) {
    try {
      address.runLocked(lockTimeout, (warehouse, lock) -> publish(warehouse, lock, result));
      return result.rows(format.table());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void publish(Warehouse warehouse, WriteLock lock, WriteResult result) throws IOException {
    StoredTable table = openTable(warehouse, declared);
    if (!table.format().columns().equals(format.columns())
        || !table.format().keys().equals(format.keys())) {
      throw FootfallException.refused(
          "The columns of %s changed while the pipeline ran. Rerun it.", declared);
    }
    PublishPartitions publisher = new PublishPartitions(warehouse, lock);
    publisher.recover(table);
    Set<List<String>> partitions =
        format.keys().isEmpty() ? Set.of(List.of()) : result.partitions(format.table());
    for (List<String> values : partitions) {
      if (table.partition(values).filter(partition -> partition.isFrom(writeId)).isEmpty()) {
        checkFilesExist(result.files(format.table(), values).files());
        table.stage(values, result, new Lineage(writeId, true, new TreeSet<>()));
      }
    }
    publisher.publish(table);
    Storage.delete(new Path(format.workDirectory()).getParent());
    PublishPartitions.discardWork(table);
  }

  private void checkFilesExist(List<DataFile> files) throws IOException {
    for (DataFile file : files) {
      if (!Storage.exists(file.path())) {
        throw FootfallException.service(
            null,
            "The file %s for %s is missing: an earlier commit attempt failed, or the workers share no file system. Rerun the pipeline.",
            file.location(),
            declared);
      }
    }
  }
}
