package io.footfall.transforms.hive;

import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.table.HiveTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Registers partition locations in the metastore. Each call is atomic and idempotent. Entries are
 * recreated, so that statistics of the old files are dropped.
 */
record PartitionRegistrar(Warehouse warehouse, CommitGuard commitGuard, StoredTable table) {
  /** Matches the table parameters that describe its current files. */
  static final String CONTENT_PARAMETERS =
      "(footfall|spark\\.sql\\.statistics)\\..*|numRows|rawDataSize|COLUMN_STATS_ACCURATE";

  /**
   * Adds {@code partitions} at their default locations, after creating the table if it is absent.
   */
  void add(List<StoredPartition> partitions) {
    Function<StoredPartition, String> defaultLocation =
        partition -> table.defaultDirectory(partition.values()).toString();
    if (table.isPartitioned() || partitions.isEmpty()) {
      warehouse.createIfAbsent(table.definition());
    }
    if (partitions.isEmpty()) {
      return;
    }
    commitGuard.before(CommitStep.ADD_PARTITIONS, table.declared().toString());
    if (table.isPartitioned()) {
      List<Partition> entries = createEntries(partitions, defaultLocation);
      warehouse.metastore().change(client -> client.add_partitions(entries, true, false));
    } else {
      warehouse.createIfAbsent(toTable(createEntries(partitions, defaultLocation).getFirst()));
    }
  }

  void setLocations(List<StoredPartition> partitions, Function<StoredPartition, String> location) {
    if (partitions.isEmpty()) {
      return;
    }
    List<Partition> entries = createEntries(partitions, location);
    HiveTable name = table.declared();
    EnvironmentContext skipStatisticsUpdate =
        new EnvironmentContext(
            new HashMap<>(Map.of(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE)));
    commitGuard.before(CommitStep.SET_PARTITION_LOCATIONS, name.toString());
    warehouse
        .metastore()
        .change(
            table.isPartitioned()
                ? client ->
                    client.alter_partitions(
                        name.database(), name.name(), entries, skipStatisticsUpdate)
                : client ->
                    client.alter_table_with_environmentContext(
                        name.database(),
                        name.name(),
                        toTable(entries.getFirst()),
                        skipStatisticsUpdate));
  }

  private List<Partition> createEntries(
      List<StoredPartition> partitions, Function<StoredPartition, String> location) {
    Table definition = table.definition();
    List<Partition> entries = new ArrayList<>();
    for (StoredPartition partition : partitions) {
      StorageDescriptor storage = definition.getSd().deepCopy();
      storage.setLocation(location.apply(partition));
      Map<String, String> parameters =
          new HashMap<>(partition.metadata().map(PartitionMetadata::parameters).orElse(Map.of()));
      parameters.put(StatsSetupConst.NUM_FILES, Integer.toString(partition.files().size()));
      parameters.put(
          StatsSetupConst.TOTAL_SIZE, Long.toString(DataFile.totalBytes(partition.files())));
      int now = (int) Instant.now().getEpochSecond();
      entries.add(
          new Partition(
              partition.values(),
              definition.getDbName(),
              definition.getTableName(),
              now,
              0,
              storage,
              parameters));
    }
    return entries;
  }

  /** An unpartitioned table stores the location and parameters of {@code entry} itself. */
  private Table toTable(Partition entry) {
    Table updated = table.definition().deepCopy();
    updated.setSd(entry.getSd());
    Map<String, String> parameters = updated.getParameters();
    parameters.keySet().removeIf(key -> key.matches(CONTENT_PARAMETERS));
    parameters.putAll(entry.getParameters());
    if (!entry.getSd().getLocation().equals(table.directory().toString())) {
      parameters.put(StoredTable.DEFAULT_LOCATION_PARAMETER, table.directory().toString());
    }
    return updated;
  }
}
