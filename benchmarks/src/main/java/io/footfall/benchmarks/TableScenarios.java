package io.footfall.benchmarks;

import io.footfall.benchmarks.peers.SparkJdbc;
import io.footfall.testdata.Directories;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Import, export and sync. Each program's import is checked through what its export brings back.
 */
record TableScenarios(
    Workspace workspace, Footfall footfall, boolean withPeers, Report report, TestDatabase shop) {
  private static final String ROW_HASH =
      "CRC32(CONCAT_WS('|', id, buyer, status, price, city, note, placed))";

  void importAndExport(long rows) throws IOException, InterruptedException, SQLException {
    shop.execute(
        "CREATE TABLE orders (id BIGINT PRIMARY KEY, buyer INT, status VARCHAR(8), price DECIMAL(9,2), city VARCHAR(20), note VARCHAR(40), placed DATETIME)",
        "CREATE TABLE back LIKE orders",
        ("INSERT INTO orders SELECT seq, CRC32(seq) % 900000, ELT(1 + seq % 3, 'paid', 'sent', 'open'), CRC32(seq) % 99999 / 100,"
                + " CONCAT('city ', CRC32(seq) % 400), IF(seq % 5, MD5(seq), NULL), '2019-01-01' + INTERVAL seq * 3 SECOND FROM seq_1_to_")
            + rows);
    Path directory = Files.createTempDirectory(workspace.directory(), "tables");
    Path settings = settings(directory, "");
    Command spark =
        Jvm.running(workspace, SparkJdbc.class)
            .with(directory.resolve("spark"), Source.login(shop));
    Path dump = directory.resolve("dump");

    String name = Report.format("Import, %,d rows to ORC", rows);
    Timing imported = sqoop("import", "orders", settings).with("--create-hcatalog-table").time();
    report.time(name, "Footfall", imported);
    if (withPeers) {
      Timing peer = spark.with("import", "orders", rows).time();
      report.ratio(name, "Spark JDBC", peer, peer.over(imported), "over Footfall", Goal.atLeast(2));
      Command client = client("SELECT * FROM orders");
      Timing streamed = client.time();
      Files.move(client.logs().resolve("output"), dump);
      report.ratio(
          name,
          "MariaDB's client, streaming",
          streamed,
          streamed.over(imported),
          "over Footfall",
          null);
    }

    name = Report.format("Export, %,d rows from ORC", rows);
    Outcome exported = filling(sqoop("export", "back", settings));
    Results.sumOf(Source.login(shop), ROW_HASH, "orders")
        .checkEquals("The source", exported.results());
    report.time(name, "Footfall", exported.timing());
    if (withPeers) {
      report.peer(
          name, "Spark JDBC", filling(spark.with("export", "back")), exported, Goal.atLeast(2));
      String load =
          "LOAD DATA LOCAL INFILE '"
              + dump
              + "' INTO TABLE back (id, buyer, status, price, city, @note, placed) SET note = NULLIF(@note, 'NULL')";
      report.peer(name, "`LOAD DATA`", filling(client(load)), exported, null);
    }
    shop.execute("DROP TABLE orders, back");
    Directories.delete(directory);
  }

  /** A hundredth of the parents changed on the day, and each has ten children. */
  void sync(long rows) throws IOException, InterruptedException {
    shop.execute(
        "CREATE TABLE wares (id INT PRIMARY KEY, changed DATETIME, KEY (changed)) SELECT seq AS id, '2021-01-01' + INTERVAL CRC32(seq) % 100 DAY AS changed FROM seq_1_to_"
            + rows / 10,
        "CREATE TABLE content (id INT PRIMARY KEY, ware INT, body TEXT, KEY (ware)) SELECT seq AS id, 1 + (seq - 1) DIV 10 AS ware, CONCAT(SHA2(seq, 512), SHA2(-1 - CAST(seq AS SIGNED), 512)) AS body FROM seq_1_to_"
            + rows);
    Path directory = Files.createTempDirectory(workspace.directory(), "sync");
    Path settings =
        settings(
            directory,
            "sync: {wares: {source: shop, table: wares, into: stg.wares, changed: changed, children: [{table: content, key: ware, parentKey: id, into: stg.content}]}}");
    // The time to copy a near-empty table is the start-up time.
    Command whole = sqoop("import", "content", settings).with("--hive-overwrite");
    whole.with("--create-hcatalog-table", "--where", "id = 1").time();
    Timing start = whole.with("--where", "id = 1").medianOf(3);
    Timing copy = whole.time();
    List<Timing> days = new ArrayList<>();
    for (String day : List.of("2021-02-01", "2021-02-02", "2021-02-03")) {
      days.add(
          footfall.command("sync", "wares", "--date", day, "--json", "--config", settings).time());
    }
    Timing sync = Timing.median(days);
    report.ratio(
        Report.format("Sync, 1%% of a child of %,d", rows),
        "Footfall, median",
        sync,
        (copy.seconds() - start.seconds()) / (sync.seconds() - start.seconds()),
        Report.format(
            "importing the child whole (%.1f s) over this, each less the import of one row (%.1f s)",
            copy.seconds(), start.seconds()),
        Goal.atLeast(5));
    shop.execute("DROP TABLE wares, content");
    Directories.delete(directory);
  }

  private Outcome filling(Command command) throws IOException, InterruptedException, SQLException {
    shop.execute("TRUNCATE back");
    return new Outcome(command.time(), Results.sumOf(Source.login(shop), ROW_HASH, "back"));
  }

  private Path settings(Path directory, String more) throws IOException {
    return Files.writeString(
        directory.resolve("footfall.yaml"),
        "timezone: UTC\nwarehouse: {dir: warehouse}\ndatabases: {shop: "
            + footfall.account(shop)
            + "}\n"
            + more);
  }

  private Command sqoop(String tool, String table, Path settings) {
    return footfall
        .command(
            tool, "--connect", shop.url(), "--username", shop.user(), "--password", shop.password())
        .with("--table", table, "--hcatalog-table", "copy", "--json", "--config", settings);
  }

  private Command client(String sql) {
    return workspace
        .command(
            "mariadb",
            "--no-defaults",
            "--quick",
            "--batch",
            "--skip-column-names",
            "--local-infile",
            "--host=127.0.0.1")
        .with(
            "--port=" + shop.port(),
            "--user=" + shop.user(),
            "--password=" + shop.password(),
            shop.name(),
            "--execute",
            sql);
  }
}
