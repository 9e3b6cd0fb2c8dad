package io.footfall.transforms.hive;

import io.footfall.transforms.format.orc.OrcFiles;
import io.footfall.transforms.hcatalog.HCatalogTable;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.write.SharedDirectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.orc.OrcConf;

/**
 * A temporary, unpartitioned table with the columns and format of {@code target}, which HCatalog
 * writes to. Its {@code directory} has its name, is created before it and is deleted after it. So
 * the directories of a killed run list the tables that remain to be dropped.
 */
record StagingTable(StoredTable target, Path directory) {
  static final String NAME_PREFIX = "footfall_staging_";

  private static final String PARENT_DIRECTORY = "hcatalog";

  /** Chooses a name, and changes nothing. */
  static StagingTable allocate(StoredTable target) {
    Path parent = new Path(target.runDirectory(), PARENT_DIRECTORY);
    return new StagingTable(target, new Path(parent, NAME_PREFIX + Storage.uniqueName()));
  }

  /** Drops the staging tables of {@code target} that the run of {@code runDirectory} created. */
  static void dropAll(StoredTable target, Path runDirectory) throws IOException {
    Path parent = new Path(runDirectory, PARENT_DIRECTORY);
    for (FileStatus entry : Storage.list(parent)) {
      new StagingTable(target, entry.getPath()).drop();
    }
  }

  void create() {
    SharedDirectory.create(directory);
    Table definition = target.definition().deepCopy();
    definition.setTableName(getName());
    definition.setPartitionKeys(new ArrayList<>());
    definition.setTableType(TableType.EXTERNAL_TABLE.name());
    definition.getSd().setLocation(directory.toString());
    // HCatalog refuses both, and neither affects how a file is read.
    definition.getSd().setCompressed(false);
    definition.getSd().setSortCols(new ArrayList<>());

    Map<String, String> parameters = new HashMap<>(definition.getParameters());
    parameters.keySet().removeIf(key -> key.matches(PartitionRegistrar.CONTENT_PARAMETERS));
    parameters.remove("immutable");
    // In Hive a table property overrides a SerDe property, and in HCatalog it is the reverse.
    definition.getSd().getSerdeInfo().getParameters().replaceAll(parameters::getOrDefault);
    parameters.put("EXTERNAL", "TRUE");
    if (target.format().files() instanceof OrcFiles orc) {
      parameters.put(OrcConf.COMPRESS.getAttribute(), orc.codec().name());
      parameters.putIfAbsent(OrcConf.BUFFER_SIZE.getAttribute(), "" + OrcFiles.BUFFER_BYTES);
    }
    definition.setParameters(parameters);
    target.warehouse().createIfAbsent(definition);
    // HCatalog's first call. An embedded metastore creates its schema on demand, and concurrent
    // workers would race to do that.
    target
        .warehouse()
        .metastore()
        .call(client -> client.listIndexNames(getDatabase(), getName(), (short) 1));
  }

  HCatalogTable toHCatalogTable() {
    return target.warehouse().toHCatalogTable(getDatabase(), getName());
  }

  void drop() throws IOException {
    target
        .warehouse()
        .metastore()
        .change(client -> client.dropTable(getDatabase(), getName(), false, true));
    Storage.delete(directory);
    Storage.deleteIfEmpty(directory.getParent());
  }

  String getName() {
    return directory.getName();
  }

  private String getDatabase() {
    return target.declared().database();
  }
}
