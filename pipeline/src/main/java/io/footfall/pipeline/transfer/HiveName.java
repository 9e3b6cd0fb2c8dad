package io.footfall.pipeline.transfer;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.hive.StoredTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A Hive table, or some of its partitions.
 *
 * @param partition values for some of its partition keys, in the order given
 */
public record HiveName(String database, String table, Map<String, String> partition) {
  public HiveName {
    for (String name :
        Stream.concat(Stream.of(database, table), partition.keySet().stream()).toList()) {
      if (!name.matches("\\w{1,128}")) {
        throw ErrorCode.INVALID_FLAG_VALUE.toException(
            "\"%s\" is not a valid Hive name, which has only letters, digits and _.", name);
      }
    }
    database = database.toLowerCase(Locale.ROOT);
    table = table.toLowerCase(Locale.ROOT);
  }

  /** Refuses a key that the table is not partitioned by. */
  void checkPartitionKeys(StoredTable stored) {
    List<String> keys = stored.format().partitionKeys();
    for (String key : partition.keySet()) {
      if (!keys.contains(key)) {
        throw ErrorCode.INVALID_FLAG_VALUE.toException(
            "%s is not partitioned by %s. Its partition keys are: %s.", this, key, keys);
      }
    }
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
