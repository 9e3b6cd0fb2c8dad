package io.footfall.benchmarks;

import io.footfall.benchmarks.peers.DuckDbAggregate;
import io.footfall.benchmarks.peers.HiveAggregate;
import io.footfall.benchmarks.peers.Metastore;
import io.footfall.benchmarks.peers.SparkVisits;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * The other engines at a workspace. Spark SQL's loads have a warehouse and a target of their own.
 */
final class Peers {
  private final Workspace workspace;
  private final Path sparkWarehouse;
  private @Nullable Timing sparkLoad;

  Peers(Workspace workspace) {
    this.workspace = workspace;
    this.sparkWarehouse = workspace.directory().resolve("spark");
  }

  Outcome duckDbAggregate(Path warehouse) throws IOException, InterruptedException, SQLException {
    Path detail = workspace.directory().resolve("parquet-dwd");
    Path results = Files.createDirectories(workspace.directory().resolve("parquet-dws"));
    spark(warehouse, "parquet", detail).time();
    Timing timing =
        Jvm.bare(workspace, DuckDbAggregate.class, DuckDBDriver.class).with(detail, results).time();
    return new Outcome(timing, Results.inParquet(results));
  }

  Outcome hiveAggregate(Path warehouse) throws IOException, InterruptedException {
    return stored(Jvm.running(workspace, HiveAggregate.class).with(warehouse).time(), warehouse);
  }

  Outcome sparkAggregate(Path warehouse) throws IOException, InterruptedException {
    return stored(spark(warehouse, "aggregate").time(), warehouse);
  }

  /** Saves a run of many minutes. The JVM is warm by that step, which favours Spark. */
  Outcome sparkAggregateInLoad() throws IOException, InterruptedException {
    return stored(load().only("start", "aggregate"), sparkWarehouse);
  }

  Outcome sparkLoad() throws IOException, InterruptedException, SQLException {
    return exported(load());
  }

  Outcome sparkNightly() throws IOException, InterruptedException, SQLException {
    load();
    return exported(visits(workspace.traffic().last(), workspace.traffic().last()));
  }

  private Timing load() throws IOException, InterruptedException {
    if (sparkLoad == null) {
      sparkLoad = visits(workspace.traffic().first(), workspace.lastLoaded());
    }
    return sparkLoad;
  }

  private Timing visits(LocalDate from, LocalDate to) throws IOException, InterruptedException {
    workspace.warm();
    TestDatabase target = workspace.source().sparkTarget();
    return spark(
            sparkWarehouse, "load", Source.login(workspace.source().chat()), Source.login(target))
        .with(from, to)
        .time();
  }

  private Command spark(Path warehouse, Object... arguments) {
    // The default of 200 partitions is slow on a small input, and one per core spills on a large
    // one.
    long millions = 1 + workspace.traffic().visits() / 1_000_000;
    long partitions = Runtime.getRuntime().availableProcessors() * millions;
    return Jvm.running(workspace, SparkVisits.class).with(warehouse, partitions).with(arguments);
  }

  private Outcome exported(Timing timing) throws SQLException {
    return new Outcome(timing, Results.inMysql(workspace.source().sparkTarget()));
  }

  private static Outcome stored(Timing timing, Path warehouse) throws IOException {
    return new Outcome(timing, Results.inOrc(warehouse.resolve(Metastore.RESULTS + ".db")));
  }
}
