package io.footfall.benchmarks;

import io.footfall.benchmarks.peers.SparkEvents;
import io.footfall.testdata.Directories;
import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.events.HBaseServer;
import io.footfall.testdata.events.StarRows;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The events job, from logs and from HBase.
 *
 * @param workspace provides its database server, and a directory
 */
record EventScenarios(Workspace workspace, Footfall footfall, boolean withPeers, Report report) {
  private static final LocalDate JULY = LocalDate.of(2019, 7, 1);
  private static final int DAYS = 20;

  void fromLogs(long lines) throws IOException, InterruptedException {
    String name = Report.format("Events, %,d log lines", lines);
    Path directory = Files.createTempDirectory(workspace.directory(), "events");
    Path logs = directory.resolve("logs");
    new EventTraffic(1, JULY, JULY.plusDays(DAYS - 1), (int) (lines / DAYS)).writeLogs(logs);
    TestDatabase target = workspace.source().server().createDatabase();
    Timing timing = events(directory, target, "logs: logs").with("--all").time();
    report.time(name, "Footfall", timing);
    if (withPeers) {
      long partitions = Runtime.getRuntime().availableProcessors() * (1 + lines / 1_000_000);
      Timing spark =
          Jvm.running(workspace, SparkEvents.class)
              .with(directory.resolve("spark"), partitions, logs, Source.login(target))
              .time();
      List<String> facts =
          target.query("SELECT fact FROM facts").stream()
              .map(row -> String.valueOf(row.get(0)))
              .toList();
      report.peer(
          name,
          "Spark SQL",
          new Outcome(spark, digest(facts)),
          new Outcome(timing, digest(StarRows.in(target))),
          Goal.atLeast(3));
    }
    Directories.delete(directory);
  }

  /** The same day, in a table with one other day and in a table with ten. */
  void fromHBase(int eventsPerDay) throws IOException, InterruptedException {
    List<Timing> timings = new ArrayList<>();
    try (HBaseServer hbase = new HBaseServer()) {
      for (int others : List.of(1, 10)) {
        String table = "with" + others;
        EventTraffic traffic = new EventTraffic(1, JULY, JULY.plusDays(others), eventsPerDay);
        hbase.create(table, traffic.days());
        for (LocalDate day : traffic.days()) {
          hbase.put(table, traffic.on(day));
        }
        hbase.flush(table);
      }
      for (int others : List.of(1, 10)) {
        String source = "hbase: {quorum: '%s', table: with%s}".formatted(hbase.quorum(), others);
        Path directory = Files.createTempDirectory(workspace.directory(), "events");
        timings.add(
            events(directory, workspace.source().server().createDatabase(), source)
                .with("--date", JULY)
                .medianOf(3));
      }
    }
    String of = Report.format("over the table with 1 other day (%.1f s)", timings.get(0).seconds());
    report.ratio(
        Report.format("Events, a day of %,d in HBase", eventsPerDay),
        "Footfall, with 10 other days, median",
        timings.get(1),
        timings.get(1).over(timings.get(0)),
        of,
        Goal.atMost(1.1));
  }

  private Command events(Path directory, TestDatabase target, String source) throws IOException {
    Path settings =
        Files.writeString(
            directory.resolve("footfall.yaml"),
            """
            timezone: Asia/Shanghai
            warehouse: {dir: warehouse}
            databases: {bi: %s}
            events: {target: bi, %s}
            """
                .formatted(footfall.account(target), source));
    return footfall.command("events", "--json", "--config", settings);
  }

  private static Digest digest(List<String> facts) {
    Digest digest = Digest.EMPTY;
    for (String fact : facts) {
      digest = digest.plus(Collections.singletonList(fact));
    }
    return digest;
  }
}
