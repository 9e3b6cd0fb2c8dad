package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.applogs.AppTraffic;
import io.footfall.testdata.applogs.FlatteningSql;
import io.footfall.testdata.hive.HiveSession;
import io.footfall.testdata.hive.SparkSql;
import io.footfall.testdata.hive.WarehouseSession;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Spark SQL and Hive read the tables of app logs and imports, and Footfall reads theirs. */
@Tag("slow")
class OtherEnginesReadCopiesTest {
  private static final List<String> FORMATS =
      List.of("orc", "parquet", "textfile", "rcfile", "sequencefile", "avro");
  private static final List<String> EDGES =
      List.of(
          "2",
          "4294967295",
          "18446744073709551615",
          "838:59:59",
          "1000-01-01",
          "-0.25",
          "1.5",
          "北京😀");

  @AutoClose
  private static final FootfallFixture fixture = SharedMetastore.createFixture().withoutVisits();

  private static final String DATABASE = fixture.prefix();

  @BeforeAll
  static void load() throws IOException {
    new AppTraffic(1, LocalDate.of(2020, 4, 3)).write(fixture.directory().resolve("logs"), 500, 2);
    fixture
        .set("applogs.root", "logs")
        .set("applogs.database", DATABASE)
        .runSuccessfully("applogs --all");
    fixture
        .chat()
        .execute(
            "CREATE TABLE edges (a TINYINT(1), b INT UNSIGNED, c BIGINT UNSIGNED, d TIME, e DATE, f DECIMAL(9,2), g FLOAT, h TEXT CHARACTER SET utf8mb4)",
            "INSERT INTO edges VALUES ('" + String.join("', '", EDGES) + "')");
    for (String format : FORMATS) {
      fixture
          .runSqoop(
              "import",
              "--table edges --create-hcatalog-table "
                  + table("as_" + format)
                  + " --hcatalog-storage-stanza",
              "stored as " + format)
          .exits(0);
    }
  }

  private static String table(String name) {
    return "--hcatalog-database " + DATABASE + " --hcatalog-table " + name;
  }

  @Test
  void sparkSqlReadsThemAndFlattensTheSameRows() {
    try (SparkSql spark = SparkSql.remote(SharedMetastore.SERVER.uri())) {
      assertReads(spark);
      for (String kind : List.of("start", "event")) {
        String lines =
            "(SELECT value AS line FROM text.`"
                + fixture.directory()
                + "/logs/topic_"
                + kind
                + "/*`)";
        assertThat(
                spark.query(
                    "SELECT "
                        + String.join(", ", FlatteningSql.COLUMNS)
                        + " FROM dwd_base_"
                        + kind
                        + "_log"))
            .containsExactlyInAnyOrderElementsOf(spark.query(FlatteningSql.from(lines)));
      }
    }
  }

  @Test
  void hiveReadsThemAndItsTypesRoundTrip() {
    List<String> values = List.of("1000-01-01", "2019-07-01 23:59:59.5", "true", "7", "abc");
    fixture
        .chat()
        .execute(
            "CREATE TABLE typed (d DATE, t DATETIME(1), b TINYINT(1), n BIGINT, v VARCHAR(9))",
            "CREATE TABLE back LIKE typed",
            "INSERT INTO typed VALUES ('1000-01-01', '2019-07-01 23:59:59.5', 1, 7, 'abc')");
    try (HiveSession hive = HiveSession.remote(SharedMetastore.SERVER.uri())) {
      assertReads(hive);
      for (String format : List.of("orc", "parquet", "textfile")) {
        String name = "typed_" + format;
        hive.execute(
            "CREATE TABLE "
                + name
                + " (d date, t timestamp, b boolean, n smallint, v varchar(3)) STORED AS "
                + format);
        fixture.runSqoop("import", "--table typed " + table(name)).exits(0);
        assertThat(hive.query("SELECT * FROM " + name)).as(format).containsExactly(values);
        fixture.runSqoop("export", "--table back " + table(name)).exits(0);
      }
    }
    assertThat(fixture.chat().query("SELECT * FROM back"))
        .hasSize(3)
        .containsOnly(fixture.chat().query("SELECT * FROM typed").get(0));
    fixture.chat().execute("UPDATE typed SET v = 'abcd'");
    fixture
        .runSqoop("import", "--table typed " + table("typed_orc"))
        .failsWith(VALUE_DOES_NOT_FIT, "'abcd'", "varchar(3)");
  }

  private static void assertReads(WarehouseSession engine) {
    engine.execute("USE " + DATABASE);
    assertThat(engine.query("SELECT line FROM ods_start_log")).hasSize(100);
    assertThat(engine.query("SELECT line FROM ods_event_log")).hasSize(400);
    assertThat(engine.query("SELECT event_name FROM dwd_base_start_log"))
        .hasSize(100)
        .containsOnly(List.of("start"));
    assertThat(
            engine.query(
                "SELECT get_json_object(event_json, '$.kv.content') FROM dwd_base_event_log WHERE event_name = 'comment'"))
        .containsOnly(List.of("很好 a|b \"quoted\""));
    for (String format : FORMATS) {
      assertThat(engine.query("SELECT * FROM as_" + format)).as(format).containsExactly(EDGES);
    }
  }
}
