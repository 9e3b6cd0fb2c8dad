package io.footfall.benchmarks.peers;

import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;

/** The embedded metastore of a warehouse directory, laid out as Footfall's is. */
public final class Metastore {
  /** The database of the peers' DWS tables, which can then share a metastore with Footfall's. */
  public static final String RESULTS = "peer_dws";

  static final String DETAIL = "itcast_dwd.visit_consult_dwd";

  private Metastore() {}

  static Map<String, String> settings(Path warehouse) {
    return Map.ofEntries(
        Map.entry(
            "javax.jdo.option.ConnectionURL",
            "jdbc:derby:" + warehouse.resolve("metastore_db") + ";create=true"),
        Map.entry("hive.metastore.warehouse.dir", warehouse.toString()),
        Map.entry("hive.exec.scratchdir", warehouse.resolveSibling("scratch").toString()),
        Map.entry("datanucleus.schema.autoCreateAll", "true"),
        Map.entry("datanucleus.connectionPoolingType", "DBCP"),
        Map.entry("hive.metastore.schema.verification", "false"),
        Map.entry("hive.exec.dynamic.partition.mode", "nonstrict"),
        Map.entry("fs.file.impl", LocalFiles.class.getName()),
        Map.entry("hive.stats.autogather", "false"));
  }

  static HiveConf conf(Path warehouse) {
    HiveConf conf = new HiveConf();
    settings(warehouse).forEach(conf::set);
    return conf;
  }

  static String createResults(Path warehouse) {
    return "CREATE DATABASE IF NOT EXISTS %s LOCATION '%s.db'"
        .formatted(RESULTS, warehouse.resolve(RESULTS));
  }
}
