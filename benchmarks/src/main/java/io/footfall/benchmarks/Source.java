package io.footfall.benchmarks;

import io.footfall.testdata.Directories;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;

/** A MariaDB that holds generated traffic, and takes the results. The traffic is kept on disk. */
record Source(SqlServer server, TestDatabase chat) implements AutoCloseable {
  static final List<String> OPTIONS =
      List.of(
          "--innodb-buffer-pool-size=6G",
          "--innodb-log-file-size=1G",
          "--innodb-flush-log-at-trx-commit=2",
          "--max-allowed-packet=256M",
          "--skip-log-bin");

  private static final List<String> TARGETS = List.of("footfall_bi", "spark_bi");

  static Source open(Path cache, Traffic traffic) throws IOException {
    Path directory =
        cache.resolve(
            Report.format(
                "%s-%s-%d-%s",
                traffic.first(),
                traffic.last(),
                traffic.visits(),
                traffic.shape().name().toLowerCase(Locale.ROOT)));
    // The first visits identify the generator version that populated the directory.
    String fingerprint = traffic + "\n" + traffic.stream().limit(20).toList();
    Path complete = directory.resolve("complete");
    boolean cached = Files.exists(complete) && Files.readString(complete).equals(fingerprint);
    if (!cached) {
      Directories.delete(directory);
    }
    SqlServer server =
        SqlServer.mariaDbIn(directory.resolve("data"), OPTIONS.toArray(String[]::new));
    Source source = new Source(server, server.createDatabase("chat"));
    if (!cached) {
      System.err.println("Generating " + directory);
      ChatTables.load(source.chat, traffic);
      // A clean stop writes every page out, so that no timed run shares the disk with that.
      server.restart();
      Files.writeString(complete, fingerprint);
    }
    source.dropTargets();
    return source;
  }

  /** A URL that holds its account. */
  static String login(TestDatabase database) {
    return database.url() + "?user=" + database.user() + "&password=" + database.password();
  }

  TestDatabase footfallTarget() {
    return server.createDatabase(TARGETS.get(0));
  }

  TestDatabase sparkTarget() {
    return server.createDatabase(TARGETS.get(1));
  }

  /** Scans the tables, so that each program finds the server's cache in the same state. */
  void warm(List<YearMonth> months) {
    for (YearMonth month : months) {
      chat.execute(
          "SELECT count(*) FROM " + ChatTables.chatTable(month),
          "SELECT count(*) FROM " + ChatTables.textTable(month));
    }
  }

  @Override
  public void close() {
    dropTargets();
    server.close();
  }

  private void dropTargets() {
    TARGETS.forEach(name -> server.administrator().execute("DROP DATABASE IF EXISTS " + name));
  }
}
