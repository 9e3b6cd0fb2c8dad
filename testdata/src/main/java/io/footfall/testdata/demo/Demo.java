package io.footfall.testdata.demo;

import io.footfall.testdata.Directories;
import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Runs the jobs on six generated months, and leaves a dashboard and a warehouse to explore. */
public final class Demo {
  private static final Traffic VISITS =
      Traffic.of(2019, LocalDate.of(2019, 4, 1), LocalDate.of(2019, 9, 30), 400_000);
  private static final EventTraffic EVENTS =
      new EventTraffic(1, VISITS.first(), VISITS.last(), 1_500);
  private static final String MARKER = ".footfall-demo";
  private static final String SETTINGS =
      """
      timezone: Asia/Shanghai
      warehouse:
        dir: warehouse
      # These databases were served only while the demo ran.
      databases:
        chat: {url: "%s", user: %s, passwordFile: chat.password}
        bi: {url: "%s", user: %s, passwordFile: bi.password}
      visits: {source: chat, target: bi}
      events: {logs: "collector/*.log", target: bi}
      """;

  private Demo() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length != 2) {
      System.err.println("Usage: Demo LAUNCHER DIRECTORY");
      System.exit(2);
    }
    int exitCode = run(Path.of(args[0]), Path.of(args[1]));
    if (exitCode != 0) {
      System.exit(exitCode);
    }
  }

  static int run(Path launcher, Path directory) throws IOException, InterruptedException {
    if (!Files.isExecutable(launcher)) {
      System.err.println("There is no launcher at " + launcher + ". Run `make dist` first.");
      return 2;
    }
    if (!resetDirectory(directory)) {
      System.err.println(
          directory + " is not from an earlier demo. Move it, or name another directory.");
      return 2;
    }
    Path settings = directory.resolve("footfall.yaml");
    Path dashboard = directory.resolve("dashboard.html").toAbsolutePath();
    System.err.println("Starting MariaDB");
    try (SqlServer server = SqlServer.mariaDbIn(directory.resolve("mariadb"))) {
      TestDatabase chat = server.createDatabase("nev");
      TestDatabase bi = server.createDatabase("scrm_bi");
      System.err.printf(
          Locale.ROOT,
          "Generating April to September 2019: %,d visits, %,d with a text row, and %,d events%n",
          VISITS.visits(),
          VISITS.textRows(),
          EVENTS.days().size() * EVENTS.eventsPerDay());
      ChatTables.load(chat, VISITS);
      Files.writeString(directory.resolve("chat.password"), chat.password());
      Files.writeString(directory.resolve("bi.password"), bi.password());
      Files.writeString(
          settings,
          SETTINGS.formatted(chat.url(), chat.user(), bi.url(), bi.user()) + AppData.SETTINGS);

      EVENTS.writeLogs(directory.resolve("collector"));

      AppData.generate(directory, chat);

      for (List<String> command :
          List.of(
              List.of("visits", "--all"),
              List.of("events", "--all"),
              List.of("applogs", "--all"),
              List.of(
                  "sync",
                  "coursewares",
                  "--from",
                  AppData.FIRST.toString(),
                  "--to",
                  AppData.LAST.toString()),
              List.of("report", "--out", dashboard.toString()))) {
        int exitCode = footfall(launcher, settings, command);
        if (exitCode != 0) {
          return exitCode;
        }
      }
      Headlines headlines = new Headlines(bi, "2019-09");
      System.out.println(headlines.text() + headlines.users());
    }
    System.out.printf(
        """
        MariaDB has stopped. The warehouse stays, to explore:
          %1$s show itcast_dws.visit_dws --config %2$s
          %1$s show gmall.dwd_base_event_log --config %2$s
          %1$s partitions itcast_dwd.visit_consult_dwd --config %2$s

        Open the dashboard in a browser:
          %3$s
        """,
        launcher, settings, dashboard);
    return 0;
  }

  private static int footfall(Path launcher, Path settings, List<String> arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(launcher.toString());
    command.command().addAll(arguments);
    command.command().addAll(List.of("--config", settings.toString()));
    System.err.println("\n$ " + String.join(" ", command.command()));
    return command.inheritIO().start().waitFor();
  }

  /** Empties the directory, unless it holds something that no demo put there. */
  private static boolean resetDirectory(Path directory) throws IOException {
    if (Files.exists(directory.resolve(MARKER))) {
      Directories.delete(directory);
    }
    try (Stream<Path> entries = Files.list(Files.createDirectories(directory))) {
      if (entries.findAny().isPresent()) {
        return false;
      }
    }
    Files.writeString(directory.resolve(MARKER), "The next demo deletes this directory.\n");
    return true;
  }
}
