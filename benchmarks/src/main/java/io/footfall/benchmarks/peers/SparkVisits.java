package io.footfall.benchmarks.peers;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * The visits job written for Spark SQL. It prints its step times in the form of {@code footfall
 * --json}. Its arguments are a warehouse directory, the number of shuffle partitions, and one of:
 *
 * <pre>
 * load SOURCE_URL TARGET_URL FROM TO   every layer; a single day is a nightly
 * aggregate                            all of DWD to DWS
 * parquet DIRECTORY                       the counted columns of DWD, for DuckDB
 * </pre>
 */
public final class SparkVisits {
  private final ObjectNode summary = new ObjectMapper().createObjectNode();
  private final ArrayNode steps = summary.putArray("jobs").addObject().putArray("steps");
  private final SparkSession spark;
  private long lastStepEnded;

  private SparkVisits(Path warehouse, int partitions) {
    spark = session(warehouse, partitions);
    spark.sql(Metastore.createResults(warehouse));
    ended("start");
  }

  static SparkSession session(Path warehouse, int partitions) {
    SparkSession.Builder session =
        SparkSession.builder()
            .master("local[*]")
            .enableHiveSupport()
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.sql.warehouse.dir", warehouse.toString())
            .config("spark.sql.sources.partitionOverwriteMode", "dynamic")
            .config("spark.sql.shuffle.partitions", partitions)
            // Many small files make a few tasks, not one for every few files.
            .config("spark.sql.files.openCostInBytes", 1 << 16)
            // On one machine, processor time is scarcer than memory or disk.
            .config("spark.shuffle.compress", false)
            .config("spark.sql.inMemoryColumnarStorage.compressed", false)
            // By default, collect_set falls back to sorting after 128 groups.
            .config("spark.sql.objectHashAggregate.sortBased.fallbackThreshold", Integer.MAX_VALUE);
    Metastore.settings(warehouse)
        .forEach((key, value) -> session.config("spark.hadoop." + key, value));
    return session.getOrCreate();
  }

  public static void main(String[] args) throws SQLException {
    SparkVisits job = new SparkVisits(Path.of(args[0]), Integer.parseInt(args[1]));
    switch (args[2]) {
      case "load" -> job.load(args[3], args[4], LocalDate.parse(args[5]), LocalDate.parse(args[6]));
      case "aggregate" -> job.aggregate(Optional.empty());
      case "parquet" -> job.copyDetail(args[3]);
      default -> throw new IllegalArgumentException("No such job: " + args[2]);
    }
    System.out.println(job.summary);
    job.spark.stop();
  }

  private void load(String source, String target, LocalDate from, LocalDate to)
      throws SQLException {
    Optional<LocalDate> nightly = Optional.of(from).filter(to::equals);
    new SparkExtract(spark, source, from, to).run();
    ended("extract and enrich");
    aggregate(nightly);
    for (Summary table : Summary.BOTH) {
      new SparkExport(target, table)
          .replace(
              periods(nightly, Grain::rowsOf),
              spark
                  .table(Metastore.RESULTS + "." + table.table())
                  .where(periods(nightly, Grain::partitionOf)));
    }
    ended("export");
  }

  private void aggregate(Optional<LocalDate> nightly) {
    new SparkAggregate(spark, nightly).run();
    ended("aggregate");
  }

  private void copyDetail(String directory) {
    spark
        .sql("SELECT " + Summary.INPUT + " FROM " + Metastore.DETAIL)
        .write()
        .partitionBy(Grain.PARTITIONS.toArray(String[]::new))
        .parquet(directory);
  }

  private void ended(String step) {
    long now = ManagementFactory.getRuntimeMXBean().getUptime();
    steps.addObject().put("name", step).put("seconds", (now - lastStepEnded) / 1e3);
    lastStepEnded = now;
  }

  private static String periods(
      Optional<LocalDate> nightly, BiFunction<Grain, LocalDate, String> condition) {
    return nightly
        .map(day ->
            Stream.of(Grain.values())
                .map(grain -> "(" + condition.apply(grain, day) + ")")
                .collect(joining(" OR ")))
        .orElse("TRUE");
  }
}
