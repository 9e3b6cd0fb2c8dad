package io.footfall.benchmarks.peers;

import static java.util.stream.Collectors.joining;

import io.footfall.testdata.applogs.FlatteningSql;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * The app logs job written for Spark SQL. Its arguments are a warehouse directory, the logs' root
 * and the day. It writes the same formats and codecs as Footfall, but omits the rejects.
 */
public final class SparkAppLogs {
  private SparkAppLogs() {}

  public static void main(String[] args) {
    SparkSession spark =
        SparkVisits.session(Path.of(args[0]), Runtime.getRuntime().availableProcessors());
    spark.conf().set("spark.sql.sources.partitionOverwriteMode", "static");
    String columns =
        FlatteningSql.COLUMNS.stream().map(column -> column + " string").collect(joining(", "));
    String day = " PARTITION (dt = '" + args[2] + "') ";
    for (String kind : List.of("start", "event")) {
      // Reading the files twice is quicker than caching their lines.
      String lines =
          "(SELECT value AS line FROM text.`%s/topic_%s/%s`)".formatted(args[1], kind, args[2]);
      spark.sql(
          "CREATE TABLE ods_"
              + kind
              + "_log (line string, dt string) USING text OPTIONS (compression 'snappy') PARTITIONED BY (dt)");
      spark.sql(
          "CREATE TABLE dwd_base_"
              + kind
              + "_log ("
              + columns
              + ", dt string) USING parquet PARTITIONED BY (dt)");
      spark.sql("INSERT OVERWRITE ods_" + kind + "_log" + day + "SELECT line FROM " + lines);
      spark.sql("INSERT OVERWRITE dwd_base_" + kind + "_log" + day + FlatteningSql.from(lines));
    }
    spark.stop();
  }
}
