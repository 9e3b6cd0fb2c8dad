package io.footfall.benchmarks;

import io.footfall.testdata.Directories;
import io.footfall.testdata.applogs.AppTraffic;
import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.events.TrackedEvent;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Shape;
import io.footfall.testdata.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Every command through each way to start it, on a seed that no other scenario has. The days end
 * yesterday, so that {@code run} is an ordinary nightly run.
 *
 * @param workspace provides its database server, and a directory
 */
record Interfaces(Workspace workspace, Footfall footfall, Report report) {
  private static final long SEED = 77;
  private static final int DAYS = 10;
  private static final String SETTINGS =
      """
      timezone: Asia/Shanghai
      warehouse: {dir: warehouse}
      databases: {chat: %s, bi: %s}
      visits: {source: chat, target: bi}
      events: {logs: ../collector, target: bi}
      applogs: {root: ../app}
      sync:
        wares: {source: chat, table: wares, into: stg.wares, changed: changed,
          children: [{table: content, key: ware, parentKey: id, into: stg.content}]}
      cubes:
        edits: {from: {database: chat, table: content}, time: edited, distinct: {wares: ware},
          by: [[], [kind]], into: dws.edits, target: bi}
      """;

  /** Each input has about as many rows or lines as one of the sizes. */
  void run(long small, long large) throws IOException, InterruptedException {
    Map<String, List<Timing>> rows = new LinkedHashMap<>();
    time(small, Shape.FEW_VISITORS, rows);
    time(large, Shape.CRAWLER, rows);
    report.seconds(
        Report.format(
            "Command | Launcher, %,d | `mvn exec` | `spark-submit` | Launcher, %,d | `mvn exec` | `spark-submit`",
            small, large),
        rows);
  }

  private void time(long size, Shape shape, Map<String, List<Timing>> rows)
      throws IOException, InterruptedException {
    Path inputs = Files.createTempDirectory(workspace.directory(), "interfaces");
    TestDatabase source = workspace.source().server().createDatabase();
    generate(size, shape, inputs, source);
    for (Function<List<String>, Command> way :
        List.<Function<List<String>, Command>>of(
            arguments -> footfall.command(arguments.toArray()),
            footfall::inMaven,
            footfall::submitted)) {
      TestDatabase target = workspace.source().server().createDatabase();
      administer("CREATE TABLE " + target.name() + ".back LIKE " + source.name() + ".content");
      Path directory = Files.createTempDirectory(inputs, "run");
      Path settings =
          Files.writeString(
              directory.resolve("footfall.yaml"),
              SETTINGS.formatted(footfall.account(source), footfall.account(target)));
      for (String line : commands(source, target, directory)) {
        List<String> arguments = new ArrayList<>(List.of(line.split(" ", -1)));
        arguments.addAll(List.of("--config", settings.toString()));
        Timing timing = way.apply(arguments).time();
        System.err.println(Report.format("%s: %.1f s", arguments.get(0), timing.seconds()));
        rows.computeIfAbsent("`" + arguments.get(0) + "`", name -> new ArrayList<>()).add(timing);
      }
      administer("DROP DATABASE " + target.name());
    }
    administer("DROP DATABASE " + source.name());
    Directories.delete(inputs);
  }

  private static List<String> commands(TestDatabase source, TestDatabase target, Path directory) {
    return List.of(
        "check",
        "visits --all",
        "verify --all",
        "events --all",
        "applogs --all",
        "sync wares --all",
        "cube edits --all",
        "run",
        "import --table content --hcatalog-table copy --create-hcatalog-table" + login(source),
        "export --table back --hcatalog-table copy" + login(target),
        "list-tables" + login(source),
        "report --out " + directory.resolve("dashboard.html"),
        "status",
        "show itcast_dws.visit_dws",
        "partitions itcast_dws.visit_dws");
  }

  private static String login(TestDatabase database) {
    return " --connect %s --username %s --password %s"
        .formatted(database.url(), database.user(), database.password());
  }

  private static void generate(long size, Shape shape, Path directory, TestDatabase source)
      throws IOException {
    LocalDate last = LocalDate.now(TrackedEvent.ZONE).minusDays(1);
    LocalDate first = last.minusDays(DAYS - 1);
    ChatTables.load(source, Traffic.of(SEED, first, last, size).withShape(shape));
    new EventTraffic(SEED, first, last, (int) (size / DAYS))
        .writeLogs(directory.resolve("collector"));
    for (LocalDate day : first.datesUntil(last.plusDays(1)).toList()) {
      new AppTraffic(SEED + day.toEpochDay(), day).write(directory.resolve("app"), size / DAYS, 10);
    }
    String time = "'%s' + INTERVAL CRC32(seq) %% %d HOUR".formatted(first, DAYS * 24);
    source.execute(
        "CREATE TABLE wares (id INT PRIMARY KEY, changed DATETIME) SELECT seq AS id, %s AS changed FROM seq_1_to_%d"
            .formatted(time, size / 10),
        "CREATE TABLE content (id INT PRIMARY KEY, ware INT, kind INT, body TEXT, edited DATETIME, KEY (ware)) SELECT seq AS id, 1 + (seq - 1) DIV 10 AS ware, CRC32(seq) %% 50 AS kind, MD5(seq) AS body, %s AS edited FROM seq_1_to_%d"
            .formatted(time, size));
  }

  private void administer(String sql) {
    workspace.source().server().administrator().execute(sql);
  }
}
