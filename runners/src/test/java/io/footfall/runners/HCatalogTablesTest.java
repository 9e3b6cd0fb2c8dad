package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.CubeFixture.Order;
import io.footfall.runners.CubeFixture.TimeType;
import io.footfall.testdata.hive.HiveSession;
import io.footfall.testdata.hive.SparkSql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The commands on tables that go through HCatalogIO, and Parquet's times in other engines. */
class HCatalogTablesTest {
  @Test
  void commandsUseAnRcFileTableInAnEmbeddedMetastoreOnSpark() {
    try (FootfallFixture fixture = new FootfallFixture().withoutVisits()) {
      fixture
          .chat()
          .execute(
              "CREATE TABLE t (id INT PRIMARY KEY, item TEXT, day CHAR(3))",
              "CREATE TABLE back LIKE t",
              "INSERT INTO t VALUES (1, 'tea', 'mon'), (2, NULL, 'mon'), (3, 'rice', 'tue')");
      fixture
          .runSqoop(
              "import",
              "--table t --hcatalog-table t --create-hcatalog-table --hcatalog-storage-stanza",
              "partitioned by (day string) stored as rcfile",
              "--runner=spark",
              "--")
          .exits(0);
      fixture.runSqoop("import", "--table t --hcatalog-table t --where id=3").exits(0);

      assertThat(fixture.show("default.t"))
          .containsExactlyInAnyOrder("1|tea|mon", "2|\\N|mon", "3|rice|tue", "3|rice|tue");
      assertThat(fixture.runSuccessfully("partitions default.t").out().lines())
          .hasSize(2)
          .allMatch(line -> line.endsWith("\t2"));
      fixture
          .runSqoop(
              "export",
              "--table back --hcatalog-table t --hcatalog-partition-keys day --hcatalog-partition-values mon --runner=spark --")
          .exits(0);
      assertThat(fixture.chat().query("SELECT * FROM back ORDER BY id"))
          .isEqualTo(fixture.chat().query("SELECT * FROM t WHERE day = 'mon' ORDER BY id"));
    }
  }

  @Test
  void aSyncRerunKeepsStoredRowsOfAnAvroTable() {
    try (FootfallFixture fixture = SharedMetastore.createFixture().withoutVisits()) {
      String database = fixture.prefix();
      fixture
          .chat()
          .execute(
              "CREATE TABLE wares (id INT PRIMARY KEY, changed DATETIME, KEY (changed))",
              "CREATE TABLE notes (ware INT, body TEXT, KEY (ware))",
              "INSERT INTO wares VALUES (1, '2021-09-25 09:00'), (2, '2021-09-25 10:00')",
              "INSERT INTO notes VALUES (1, 'one'), (2, 'two')");
      fixture
          .runSqoop(
              "import",
              "--table notes --where 0 --create-hcatalog-table --hcatalog-table notes"
                  + " --hcatalog-partition-keys day --hcatalog-partition-values 2021-09-01"
                  + " --hcatalog-database "
                  + database
                  + " --hcatalog-storage-stanza",
              "stored as avro")
          .exits(0);
      fixture.set(
          "sync.wares",
          "{source: chat, table: wares, into: %s.wares, changed: changed, children: [{source: chat, table: notes, key: ware, parentKey: id, into: %1$s.notes}]}"
              .formatted(database));
      fixture.runSuccessfully("sync wares --date 2021-09-25");
      fixture
          .chat()
          .execute(
              "UPDATE wares SET changed = '2021-10-01' WHERE id = 1",
              "UPDATE notes SET body = CONCAT('new ', body)");

      fixture.runSuccessfully("sync wares --date 2021-09-25");

      assertThat(fixture.show(database + ".notes"))
          .containsExactlyInAnyOrder("1|one|2021-09-25", "2|new two|2021-09-25");
    }
  }

  @Test
  void theVisitsJobWritesItsTablesWithHCatalogOnSpark() {
    try (FootfallFixture fixture =
        SharedMetastore.createFixture().set("warehouse.writer", "hcatalog")) {
      fixture
          .insert(at(1, "2019-07-01 09:00:00"), at(2, "2019-07-01 10:00:00"))
          .setToday("2019-07-02");

      fixture.runSuccessfully("run --runner=spark --");

      fixture.assertCountsMatchReference();
      assertThat(fixture.runSuccessfully("status --json").json().get("upToDate").asBoolean())
          .isTrue();
    }
  }

  @Test
  void aCubeCountsASequenceFileTable() throws IOException, SQLException {
    List<Order> orders =
        List.of(
            Order.at("2019-07-01T09:00", "ann", "Oslo"),
            Order.at("2019-07-02T10:00", "bo", "Lima"));
    try (CubeFixture cube =
        new CubeFixture()
            .count(List.of("day"), Map.of("buyers", "user_id"), List.of(List.of("city")))) {
      cube.createMySqlSource(orders, TimeType.DATETIME, true);
      cube.fixture
          .runSqoop(
              "import",
              "--table orders --create-hcatalog-table --hcatalog-table copy --hcatalog-database "
                  + cube.database
                  + " --hcatalog-storage-stanza",
              "stored as sequencefile",
              "--where",
              "status = 'paid'")
          .exits(0);
      cube.set("from", "{hive: " + cube.table("copy") + "}");

      cube.fixture.runSuccessfully("cube orders --all");

      cube.assertCounts(orders);
    }
  }

  @Test
  void parquetTimesAgreeWithHiveAndSparkInBothCalendars() {
    List<List<String>> rows =
        List.of(
            List.of("1000-01-01", "1000-01-01 01:02:03.5"),
            List.of("1969-12-31", "1969-12-31 23:59:59.999999"));
    try (FootfallFixture fixture = SharedMetastore.createFixture().withoutVisits();
        SparkSql spark = SparkSql.remote(SharedMetastore.SERVER.uri());
        HiveSession hive = HiveSession.remote(SharedMetastore.SERVER.uri())) {
      String database = fixture.prefix();
      String values =
          rows.stream()
              .map(row -> "(DATE '%s', TIMESTAMP '%s')".formatted(row.get(0), row.get(1)))
              .collect(joining(", "));
      fixture
          .chat()
          .execute("CREATE TABLE t (d DATE, t DATETIME(6))", "INSERT INTO t VALUES " + values);
      spark.execute(
          "CREATE DATABASE " + database + " LOCATION '" + fixture.warehouse() + "'",
          "USE " + database,
          "CREATE TABLE imported (d date, t timestamp) STORED AS parquet",
          "CREATE TABLE by_spark (d date, t timestamp) STORED AS parquet",
          "INSERT INTO by_spark VALUES " + values,
          "SET spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS",
          "INSERT INTO by_spark VALUES " + values,
          "SET spark.sql.hive.convertMetastoreParquet=false",
          "CREATE TABLE by_serde (d date, t timestamp) STORED AS parquet",
          "INSERT INTO by_serde VALUES " + values,
          "SET spark.sql.hive.convertMetastoreParquet=true");

      fixture
          .runSqoop("import", "--table t --hcatalog-table imported --hcatalog-database " + database)
          .exits(0);

      String query = "SELECT CAST(d AS string), CAST(t AS string) FROM " + database + ".imported";
      assertThat(spark.query(query)).containsExactlyInAnyOrderElementsOf(rows);
      assertThat(hive.query("SELECT * FROM " + database + ".imported"))
          .containsExactlyInAnyOrderElementsOf(rows);
      List<String> expected = rows.stream().map(row -> String.join("|", row)).toList();
      assertThat(fixture.show(database + ".by_spark")).hasSize(4).hasSameElementsAs(expected);
      assertThat(fixture.show(database + ".by_serde"))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }
}
