package io.footfall.testdata.hive;

import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;

/** The configuration that connects Hive or Spark to a warehouse. */
final class HiveSettings {
  static final String WAREHOUSE = "hive.metastore.warehouse.dir";

  private HiveSettings() {}

  /** Footfall's embedded warehouse: the files, and Derby in {@code metastore_db} among them. */
  static Map<String, String> embedded(Path warehouse) {
    return embedded(warehouse, warehouse.toAbsolutePath().toString());
  }

  static Map<String, String> embedded(Path metastoreDirectory, String warehouseUri) {
    Path derby = metastoreDirectory.toAbsolutePath().resolve("metastore_db");
    return Map.of(
        "javax.jdo.option.ConnectionURL",
        "jdbc:derby:;databaseName=" + derby + ";create=true",
        WAREHOUSE,
        warehouseUri,
        "datanucleus.schema.autoCreateAll",
        "true",
        "hive.metastore.schema.verification",
        "false");
  }

  static Map<String, String> remote(String thriftUri) {
    return Map.of("hive.metastore.uris", thriftUri);
  }

  /** Keeps all temporary files in one directory. Hive's defaults are shared between users. */
  static Map<String, String> workingIn(Path scratch) {
    return Map.of(
        "hive.exec.scratchdir", scratch.resolve("scratch").toString(),
        "hadoop.tmp.dir", scratch.resolve("hadoop").toString(),
        "mapreduce.jobtracker.staging.root.dir", scratch.resolve("staging").toString());
  }

  static HiveConf toConf(Map<String, String> settings) {
    HiveConf conf = new HiveConf();
    settings.forEach(conf::set);
    return conf;
  }
}
