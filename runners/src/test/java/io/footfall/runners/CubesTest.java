package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.COLUMN_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.DATA_LOSS;
import static io.footfall.transforms.failure.ErrorCode.INVALID_SETTING;
import static io.footfall.transforms.failure.ErrorCode.JOB_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.STRAY_DATE;
import static io.footfall.transforms.failure.ErrorCode.TABLE_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.CubeFixture.Order;
import io.footfall.runners.CubeFixture.TimeType;
import io.footfall.testdata.hive.SparkSql;
import io.footfall.transforms.failure.CommitStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A cube gives the same guarantees as the built-in jobs. */
@Tag("slow")
class CubesTest {
  private static final Order ANN = Order.at("2019-07-01T09:00", "ann", "Oslo");
  private static final Order BO = Order.at("2019-07-01T10:00", "bo", "Lima");
  private static final Order ANN_AGAIN = Order.at("2019-07-02T09:00", "ann", "Lima");
  private static final Map<String, String> BUYERS = Map.of("buyers", "user_id");
  private static final List<List<String>> BY = List.of(List.of(), List.of("city"));

  @AutoClose
  private final CubeFixture cubeFixture =
      new CubeFixture().count(List.of("hour", "day", "month"), BUYERS, BY);

  private final FootfallFixture fixture = cubeFixture.fixture.setToday("2019-07-03");

  @Test
  void nightlyRunRecoversFromAFailedRunAndLoadsLateRows() throws IOException, SQLException {
    cubeFixture.createMySqlSource(List.of(ANN, ANN_AGAIN), TimeType.DATETIME, true);
    assertThat(fixture.runSuccessfully("check").out())
        .contains("cube orders: source: chat.orders", "counts: can be created");
    fixture.runFailingBefore(CommitStep.COMMIT_EXPORT, "run");
    assertThat(fixture.bi().query("SELECT * FROM counts")).isEmpty();
    assertThat(fixture.runSuccessfully("status --json").list("/stale"))
        .containsExactly("2019-07-01..2019-07-02");
    Order late = Order.at("2019-07-02T23:59", "cy", "Lima");
    cubeFixture.add(List.of(late), TimeType.DATETIME);

    fixture.set("lookbackDays", 1).runSuccessfully("run");

    cubeFixture.assertCounts(List.of(ANN, ANN_AGAIN, late));
    assertThat(fixture.runSuccessfully("status").out()).contains("cube orders: up to date");
  }

  @Test
  void rowsWithoutATimeAreRejectedWhicheverDayIsLoaded() throws IOException, SQLException {
    cubeFixture.createMySqlSource(List.of(ANN, ANN_AGAIN), TimeType.DATETIME, true);
    fixture
        .chat()
        .execute(
            "SET sql_mode = ''",
            "INSERT INTO orders (id, created_at) VALUES (71, NULL), (72, '0000-00-00'), (73, '2019-06-00'), (74, '1970-01-01')");

    FootfallFixture.Result result = fixture.runSuccessfully("cube orders --json");

    assertThat(result.count("extract", "read")).isEqualTo(5);
    assertThat(cubeFixture.readStoredRows("rejected_rows"))
        .extracting(row -> row.get(0))
        .containsExactlyInAnyOrder("id=71", "id=72", "id=73", "id=74");
    cubeFixture.assertCounts(List.of(ANN_AGAIN));
  }

  @Test
  void missingInputNeverShrinksResults() throws IOException, SQLException {
    cubeFixture.createMySqlSource(List.of(ANN, ANN_AGAIN), TimeType.DATETIME, true);
    fixture.runSuccessfully("cube orders --all");
    fixture
        .chat()
        .execute(
            "DELETE FROM orders WHERE created_at < '2019-07-02'", "RENAME TABLE orders TO old");
    fixture.run("cube orders").failsWith(TABLE_NOT_FOUND, "cube orders");
    fixture.chat().execute("RENAME TABLE old TO orders");

    fixture
        .run("cube orders --date 2019-07-01")
        .failsWith(DATA_LOSS, "cube orders", "2019-07-01", "--allow-loss");
    cubeFixture.dropPartitions("counts_detail", "2019-07-01");
    fixture
        .run("cube orders --date 2019-07-01")
        .failsWith(DATA_LOSS, "counts_detail", "2019-07-01");
    fixture.run("cube orders").failsWith(DATA_LOSS, "counts_detail", "2019-07-01");
    cubeFixture.set("into", "new_" + cubeFixture.table("counts"));
    fixture.run("cube orders").failsWith(DATA_LOSS, "MySQL table counts", "2019-07-01");
    cubeFixture.set("into", cubeFixture.table("counts")).assertCounts(List.of(ANN, ANN_AGAIN));

    fixture.runSuccessfully("cube orders --date 2019-07-01 --allow-loss");
    cubeFixture.assertCounts(List.of(ANN_AGAIN));
  }

  @Test
  void daysComeInAnyOrderWhereNoGrainShowsWhichWereCounted() throws IOException, SQLException {
    Order sunday = Order.at("2019-12-29T01:00", "bo", "Oslo");
    Order newYear = Order.at("2020-01-01T09:00", "bo", "Oslo");
    Order unloaded = Order.at("2019-12-31T09:00", "cy", "Oslo");
    cubeFixture
        .count(List.of("week", "month"), BUYERS, BY)
        .createMySqlSource(List.of(sunday, unloaded, newYear), TimeType.DATETIME, true);
    fixture.runSuccessfully("cube orders --date 2020-01-01");
    fixture.runSuccessfully("cube orders --date 2019-12-29");

    cubeFixture.assertCounts(List.of(sunday, newYear));
  }

  @Test
  void aNewWarehouseRebuildsAMonthFromACompleteSource() throws IOException, SQLException {
    List<Order> orders =
        List.of(
            Order.at("2019-06-10T09:00", "ann", "Oslo"),
            Order.at("2019-06-12T09:00", "bo", "Oslo"));
    cubeFixture
        .count(List.of("month"), BUYERS, BY)
        .createMySqlSource(orders, TimeType.DATETIME, true);
    fixture.runSuccessfully("cube orders --all");

    cubeFixture.set("into", "new_" + cubeFixture.table("counts"));
    fixture.runSuccessfully("cube orders --all");

    cubeFixture.set("into", cubeFixture.table("counts")).assertCounts(orders);
  }

  @Test
  void anOldDayThatGainsRowsIsReadAgainAndAPurgedOneIsKept() throws IOException, SQLException {
    cubeFixture.createMySqlSource(List.of(ANN, ANN_AGAIN), TimeType.DATETIME, true);
    fixture.set("lookbackDays", 0).runSuccessfully("run");
    cubeFixture.add(List.of(BO), TimeType.DATETIME);
    fixture.runSuccessfully("run");
    fixture.chat().execute("DELETE FROM orders WHERE created_at < '2019-07-01 09:30'");

    fixture.run("cube orders --all").failsWith(DATA_LOSS, "cube orders", "has 1,", "had 2");
    cubeFixture.add(List.of(Order.at("2000-01-01T00:00", "stray", "Oslo")), TimeType.DATETIME);
    fixture.run("cube orders --all").failsWith(STRAY_DATE, "2000-01-01", "2019-07-01");

    cubeFixture.assertCounts(List.of(ANN, BO, ANN_AGAIN));
  }

  @Test
  void changedOldRowIsRecountedAndDayWithFewerRowsRequiresAnExplicitDate()
      throws IOException, SQLException {
    Order boAgain = Order.at("2019-07-02T10:00", "bo", "Lima");
    Order boMoved = Order.at("2019-07-02T10:00", "bo", "Oslo");
    cubeFixture.createMySqlSource(List.of(ANN, ANN_AGAIN, boAgain), TimeType.DATETIME, true);
    fixture.set("lookbackDays", 0).runSuccessfully("run");

    fixture.chat().execute("UPDATE orders SET city = 'Oslo' WHERE user_id = 'bo'");
    fixture.runSuccessfully("run");
    cubeFixture.assertCounts(List.of(ANN, ANN_AGAIN, boMoved));

    fixture.chat().execute("DELETE FROM orders WHERE user_id = 'bo'");
    fixture.run("run").exits(0, "fewer rows on 2019-07-02");
    fixture.run("cube orders --all").failsWith(DATA_LOSS, "fewer rows on 2019-07-02");
    cubeFixture.assertCounts(List.of(ANN, ANN_AGAIN, boMoved));
    fixture.runSuccessfully("cube orders --date 2019-07-02");
    cubeFixture.assertCounts(List.of(ANN, ANN_AGAIN));
  }

  @Test
  void twoOldRowsThatSwapAValueAreCountedAgain() throws IOException, SQLException {
    // With this buyer, the swap leaves a plain sum of the rows' CRC32s as it was.
    String buyer = "u12076";
    String time = "2019-07-01T09:00";
    Order annLater = Order.at("2019-07-02T09:00", "ann", "Oslo");
    cubeFixture.createMySqlSource(
        List.of(ANN, Order.at(time, buyer, "Lima"), annLater), TimeType.DATETIME, true);
    fixture.set("lookbackDays", 0).runSuccessfully("run");

    fixture
        .chat()
        .execute(
            "UPDATE orders SET city = IF(city = 'Oslo', 'Lima', 'Oslo') WHERE DAY(created_at) = 1");
    fixture.runSuccessfully("run");

    cubeFixture.assertCounts(
        List.of(Order.at(time, "ann", "Lima"), Order.at(time, buyer, "Oslo"), annLater));
  }

  @Test
  void theReportShowsNoGroupingThatWasNotCountedAndKeepsItsFilePrivate() throws IOException {
    cubeFixture.createMySqlSource(List.of(ANN), TimeType.DATETIME, true);
    cubeFixture.set("by", "[[city]]");
    fixture.runSuccessfully("run");
    cubeFixture.set("by", "[[], [city]]");
    var file =
        Files.setPosixFilePermissions(
            fixture.write("page.html", ""), PosixFilePermissions.fromString("rw-------"));

    fixture.runSuccessfully("report --out " + file);

    assertThat(Files.readString(file).contains("\"groupings\":[[\"city\"]]")).isTrue();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void changedSettingsAreNeverMixedWithOldOnes() throws IOException, SQLException {
    cubeFixture.createMySqlSource(List.of(ANN, BO, ANN_AGAIN), TimeType.DATETIME, true);
    fixture.set("lookbackDays", 0).runSuccessfully("run");

    cubeFixture.count(List.of("day", "year"), BUYERS, List.of(List.of("city")));
    assertThat(fixture.runSuccessfully("run --json").list("/plan/extract")).isEmpty();
    cubeFixture.assertCounts(List.of(ANN, BO, ANN_AGAIN));

    cubeFixture.count(List.of("day", "year"), Map.of("buyers", "device_id"), BY);
    assertThat(fixture.runSuccessfully("cube orders --dry-run --json").list("/plan/extract"))
        .containsExactly("2019-07-01..2019-07-02");
    cubeFixture.count(List.of("day"), BUYERS, List.of(List.of("channel")));
    fixture.run("run").failsWith(COLUMN_NOT_FOUND, "channel", "\"into\"");
  }

  @Test
  void nightlyRunReloadsChangedHiveSourcePartitions() throws IOException, SQLException {
    cubeFixture.writeHiveSource(
        Map.of("a", List.of(ANN), "b", List.of(ANN_AGAIN)), TimeType.SECONDS);
    assertThat(fixture.set("lookbackDays", 0).runSuccessfully("run --dry-run").out())
        .contains("any day that is new");
    fixture.runSuccessfully("run");
    Order corrected = Order.at("2019-07-01T09:00", "cy", "Oslo");
    cubeFixture.writeHiveSource(
        Map.of("a", List.of(corrected), "c", List.of(BO)), TimeType.SECONDS);
    assertThat(fixture.runSuccessfully("status --json").list("/stale"))
        .containsExactly("2019-07-01");

    assertThat(fixture.runSuccessfully("run --json").list("/plan/extract"))
        .containsExactly("2019-07-01");

    cubeFixture.assertCounts(List.of(corrected, BO, ANN_AGAIN));
    cubeFixture.dropPartitions("orders", "batch=c");
    assertThat(fixture.runSuccessfully("run").out()).contains("nothing is due");
    fixture
        .run("cube orders --date 2019-07-01")
        .failsWith(DATA_LOSS, "cube orders", "has 1,", "had 2");
  }

  @Test
  void hivesOwnTablesAreCountedInAnyFormat() throws IOException, SQLException {
    String orders =
        """
        (TIMESTAMP '2019-07-01 09:00:00.5', 'ann', 'Oslo', array(1)),
        (TIMESTAMP '2019-07-01 10:00:00', 'bo', 'Lima', array(2)),
        (TIMESTAMP '2019-07-02 09:00:00', 'ann', 'Lima', NULL)\
        """;
    List<String> formats = List.of("ORC", "PARQUET", "TEXTFILE");
    try (SparkSql spark = SparkSql.remote(SharedMetastore.SERVER.uri())) {
      spark.execute(
          "CREATE DATABASE " + cubeFixture.database + " LOCATION '" + fixture.warehouse() + "'");
      for (String format : formats) {
        String table = cubeFixture.table("in_" + format);
        spark.execute(
            "CREATE TABLE "
                + table
                + " (created_at timestamp, User_Id varchar(9), city string, tags array<int>) STORED AS "
                + format,
            "INSERT INTO " + table + " VALUES " + orders);
      }
    }
    for (String format : formats) {
      cubeFixture.set("from", "{hive: " + cubeFixture.table("in_" + format) + "}");
      fixture.runSuccessfully("cube orders --all");
      cubeFixture.assertCounts(List.of(ANN, BO, ANN_AGAIN));
    }
  }

  @Test
  void settingThatMismatchesTheSourceReportsItsLineAndValidValues() {
    cubeFixture.createMySqlSource(List.of(ANN), TimeType.DATETIME, true);

    fixture.run("cube order").failsWith(JOB_NOT_FOUND, "cube order", "orders");
    cubeFixture.set("by", "[[town]]");
    fixture
        .run("check")
        .failsWith(
            INVALID_SETTING,
            "line 3: cubes.orders.by",
            "town",
            "user_id, device_id, city, channel");
    cubeFixture.set("by", "[city, channel]");
    fixture.run("check").failsWith(INVALID_SETTING, "one grouping or several");
    fixture.chat().execute("ALTER TABLE orders MODIFY channel FLOAT");
    cubeFixture.set("by", "[channel]");
    fixture.run("check").failsWith(INVALID_SETTING, "channel", "float");
    cubeFixture.set("by", "[]").set("time", "city");
    fixture.run("cube orders").failsWith(INVALID_SETTING, "cubes.orders.time", "city", "no time");
    cubeFixture.set("from", "{database: chat, table: orders, where: paid}");
    fixture
        .run("check")
        .failsWith(
            INVALID_SETTING, "cubes.orders.from.where", "Unknown column 'paid'", "id, status");
    cubeFixture.set("from", "{database: chat, table: order}");
    fixture.run("check").failsWith(INVALID_SETTING, "cubes.orders.from", "table order", ": orders");
    cubeFixture.set("from", "{hive: shop.nothing}");
    fixture.run("check").failsWith(INVALID_SETTING, "Hive table shop.nothing", "not exist");
  }
}
