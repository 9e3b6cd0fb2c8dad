package io.footfall.benchmarks.peers;

import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/**
 * Spark's JDBC source and sink. Its arguments are a warehouse directory, a URL, and either {@code
 * import} with a table and its greatest id, or {@code export} with a table. The sink commits for
 * each task, and so is not atomic.
 */
public final class SparkJdbc {
  private SparkJdbc() {}

  public static void main(String[] args) {
    int cores = Runtime.getRuntime().availableProcessors();
    SparkSession spark = SparkVisits.session(Path.of(args[0]), cores);
    Properties options = new Properties();
    if (args[2].equals("import")) {
      // The driver holds each range whole, which is quicker than a cursor.
      spark
          .read()
          .jdbc(args[1], args[3], "id", 1, Long.parseLong(args[4]), cores * 10, options)
          .write()
          .format("orc")
          .saveAsTable("copy");
    } else {
      options.putAll(Map.of("rewriteBatchedStatements", "true", "batchsize", "10000"));
      spark.table("copy").write().mode(SaveMode.Append).jdbc(args[1], args[3], options);
    }
    spark.stop();
  }
}
