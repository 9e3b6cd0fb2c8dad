package io.footfall.benchmarks;

import io.footfall.benchmarks.peers.SparkAppLogs;
import io.footfall.testdata.Directories;
import io.footfall.testdata.applogs.AppTraffic;
import io.footfall.testdata.applogs.FlatteningSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;

/**
 * The app logs job. Spark can't read lzop's files without a native library, so both get plain text,
 * and Footfall is then timed alone on the same lines compressed.
 */
record AppLogScenarios(Workspace workspace, Footfall footfall, boolean withPeers, Report report) {
  private static final LocalDate DAY = LocalDate.of(2020, 4, 3);

  void run(long lines, int filesPerTopic) throws IOException, InterruptedException, SQLException {
    String name = Report.format("App logs, %,d lines in %,d files", lines, 2 * filesPerTopic);
    Path directory = Files.createTempDirectory(workspace.directory(), "applogs");
    List<Path> files =
        new AppTraffic(1, DAY).write(directory.resolve("logs"), lines, filesPerTopic);
    Timing timing = load(directory, "plain");
    report.time(name, "Footfall", timing);
    if (withPeers) {
      Timing spark =
          Jvm.running(workspace, SparkAppLogs.class)
              .with(directory.resolve("spark"), directory.resolve("logs"), DAY)
              .time();
      report.peer(
          name,
          "Spark SQL",
          new Outcome(spark, digest(directory.resolve("spark"))),
          new Outcome(timing, digest(directory.resolve("plain/gmall.db"))),
          Goal.atLeast(2));
    }
    workspace.command("lzop", "--delete").with(files.toArray()).time();
    report.time(name, "Footfall, from lzop's files", load(directory, "compressed"));
    Directories.delete(directory);
  }

  private Timing load(Path directory, String warehouse) throws IOException, InterruptedException {
    Path settings =
        Files.writeString(
            directory.resolve("footfall.yaml"),
            "{timezone: UTC, warehouse: {dir: " + warehouse + "}, applogs: {root: logs}}");
    return footfall.command("applogs", "--all", "--json", "--config", settings).time();
  }

  private static Digest digest(Path database) throws SQLException {
    String hash = "hash(" + String.join(", ", FlatteningSql.COLUMNS) + ") >> 32";
    return Results.sumOf(
        "jdbc:duckdb:", hash, "read_parquet('" + database + "/dwd_*/dt=*/*.parquet')");
  }
}
