package io.footfall.runners;

import static io.footfall.testdata.events.TrackedEvent.at;
import static io.footfall.transforms.failure.ErrorCode.DATA_LOSS;
import static io.footfall.transforms.failure.ErrorCode.INVALID_SETTING;
import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.events.StarRows;
import io.footfall.testdata.events.TrackedEvent;
import io.footfall.testdata.hive.HiveSession;
import io.footfall.testdata.server.SqlServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A pre-existing star schema, with other jobs' columns and rows. */
@Tag("slow")
class StarSchemaTest {
  private static final String DEPTHS =
      "pv1 INT, pv2 INT, pv3 INT, pv4 INT, pv5_10 INT, pv10_30 INT, pv30_60 INT, pv60_plus INT";
  private static final String USERS =
      "active_users INT DEFAULT 0, new_install_users INT DEFAULT 0, total_install_users INT DEFAULT 0, sessions INT DEFAULT 0, created DATE";
  private static final String ID = "id INT AUTO_INCREMENT PRIMARY KEY";

  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createEventsFixture(SqlServer.shared());

  @Test
  void datesHaveZerosBelowTheirTypeAndAWeekBelongsToItsLastDay() throws IOException {
    load("2019-12-30", at("2019-12-30T09:00", "e_pv", "ann"));

    assertThat(rows("SELECT type, calendar, year, season, month, week, day FROM dimension_date"))
        .containsExactlyInAnyOrder(
            "day 2019-12-30 2019 4 12 1 30",
            "week 2019-12-29 2020 1 1 1 0",
            "month 2019-12-01 2019 4 12 0 0",
            "season 2019-10-01 2019 4 0 0 0",
            "year 2019-01-01 2019 0 0 0 0");
    assertThat(
            rows(
                "SELECT DISTINCT created = calendar FROM stats_user JOIN dimension_date ON id = date_dimension_id"))
        .containsExactly("1");
  }

  @Test
  void existingRowsIdsAndOtherJobsColumnsArePreservedAndTotalsContinue() throws IOException {
    createOldTables();
    fixture
        .bi()
        .execute(
            "INSERT INTO dimension_platform VALUES (7, 'Website'), (8, 'website'), (9, 'website')",
            "INSERT INTO dimension_date (id, calendar, type) VALUES (21, '2019-06-20', 'day'), (22, '2019-06-30', 'day'), (23, '2019-07-01', 'day'), (24, '2019-07-05', 'day')",
            // On 30 June only another job wrote.
            "INSERT INTO stats_user VALUES (21, 8, 5, 3, 100, 11, NULL), (22, 8, 0, 0, 0, 12, NULL), (23, 8, 9, 9, 109, 13, '2000-01-01'), (24, 8, 4, 2, 111, 14, NULL)");

    load(
        "2019-07-01",
        at("2019-07-01T09:00", "e_l", "ann"),
        at("2019-07-01T09:00", "e_l", "bo").on("WEBSITE"),
        at("2019-07-01T09:00", "e_pv", "cy").on("Website"));

    assertThat(rows("SELECT platform_name FROM dimension_platform WHERE id > 9"))
        .containsExactlyInAnyOrder("WEBSITE", "all");
    assertThat(
            rows(
                "SELECT * FROM stats_user WHERE platform_dimension_id IN (7, 8, 9) AND date_dimension_id < 25"))
        .containsExactlyInAnyOrder(
            "21 8 5 3 100 11 null",
            "22 8 0 0 0 12 null",
            "23 8 0 1 101 13 2000-01-01",
            "24 8 4 2 103 14 null",
            "23 7 1 0 0 0 2019-07-01");
  }

  @Test
  void factsDerivedFromOtherDaysAreNotOverwrittenImplicitly() throws IOException {
    createOldTables();
    fixture
        .bi()
        .execute(
            "INSERT INTO dimension_date (id, calendar, type) VALUES (1, '2019-07-02', 'day'), (2, '2019-07-01', 'month')",
            "INSERT INTO stats_user VALUES (1, 1, 5, 3, 1000, 0, NULL), (2, 1, 900, 400, 1000, 0, NULL)");
    EventTraffic.write(
        fixture.directory().resolve("a.log"),
        List.of(at("2019-06-20T09:00", "e_l", "ann"), at("2019-07-20T09:00", "e_l", "bo")));
    Map<String, List<String>> before = fixture.readTargetTables();

    fixture.run("events --date 2019-07-20").failsWith(DATA_LOSS, "table stats_user", "2019-07-02");
    fixture
        .run("events --date 2019-06-20")
        .failsWith(DATA_LOSS, "totals in stats_user", "2019-07-02");
    fixture.run("events --date 2019-07-02").failsWith(DATA_LOSS, "users on 2019-07-02");

    assertThat(fixture.readTargetTables()).isEqualTo(before);
  }

  @Test
  void aDayWithTwoRowsInTheDateDimensionCountsOnce() throws IOException {
    createOldTables();
    fixture
        .bi()
        .execute(
            "INSERT INTO dimension_platform VALUES (1, 'website')",
            "INSERT INTO dimension_date (id, calendar, type) VALUES (1, '2019-07-01', 'day'), (2, '2019-07-01', 'day')",
            "INSERT INTO stats_user VALUES (2, 1, 0, 2, 2, 0, NULL)");
    TrackedEvent event = at("2019-07-01T09:00", "e_l", "ann");

    load("2019-07-01", event);

    assertThat(StarRows.in(fixture.bi())).isEqualTo(StarRows.of(List.of(event)));
  }

  @Test
  void dimensionValueWithoutEventsHoldsZerosAndKeepsItsTotal() throws IOException {
    TrackedEvent first = at("2019-07-01T09:00", "e_l", "ann").on("ios");
    TrackedEvent second = at("2019-07-02T09:00", "e_pv", "bo");
    load("2019-07-01", first);
    load("2019-07-02", first, second.on("ios"));

    load("2019-07-02", first, second);

    String ofIos =
        " JOIN dimension_date d ON d.id = date_dimension_id JOIN dimension_platform p ON p.id = platform_dimension_id WHERE platform_name = 'ios' AND type = 'day' AND calendar = '2019-07-02'";
    assertThat(
            rows(
                "SELECT active_users, new_install_users, total_install_users FROM stats_user"
                    + ofIos))
        .containsExactly("0 0 1");
    assertThat(rows("SELECT pv1 FROM stats_view_depth" + ofIos)).containsExactly("0", "0");
  }

  @Test
  void aPlatformCalledAllIsOnlyPartOfTheTrueAll() throws IOException {
    load(
        "2019-07-01",
        at("2019-07-01T09:00", "e_pv", "ann").on("all"),
        at("2019-07-01T09:00", "e_pv", "bo"));

    assertThat(
            StarRows.in(fixture.bi()).stream()
                .filter(row -> row.matches("day.2019-07-01.all.(\\d|view_depth_of_user).*")))
        .containsExactly(
            "day|2019-07-01|all|2|0|0", "day|2019-07-01|all|view_depth_of_user|2|0|0|0|0|0|0|0");
  }

  @Test
  void tooLongNameChangesNoFactAndThePrintedStatementFixesIt() throws IOException {
    createOldTables();
    TrackedEvent event = at("2019-07-01T09:00", "e_pv", "ann").on("😀".repeat(50));
    EventTraffic.write(fixture.directory().resolve("a.log"), List.of(event));

    String message =
        fixture
            .run("events --all")
            .failsWith(VALUE_DOES_NOT_FIT, "ALTER TABLE `dimension_platform`")
            .err();
    assertThat(rows("SELECT * FROM stats_user")).isEmpty();
    fixture.bi().execute(message.substring(message.indexOf("ALTER TABLE")));

    fixture.runSuccessfully("events --all");
    assertThat(rows("SELECT platform_name FROM dimension_platform")).contains(event.platform());
  }

  @Test
  void fixedKpiIdsAreUsedAndHiveHasACopyOfTheViewDepth() throws IOException {
    createOldTables();
    fixture.set("events.kpiIds", "{user: 5, session: 6}");
    fixture.bi().execute("INSERT INTO dimension_kpi VALUES (5, 'hourly_users')");
    EventTraffic.write(
        fixture.directory().resolve("a.log"), List.of(at("2019-07-01T09:00", "e_pv", "ann")));
    fixture.run("events --all").failsWith(INVALID_SETTING, "kpiIds.user is 5", "hourly_users");
    fixture.bi().execute("DELETE FROM dimension_kpi");

    fixture.runSuccessfully("events --all");

    assertThat(rows("SELECT * FROM dimension_kpi"))
        .containsExactly("5 view_depth_of_user", "6 view_depth_of_session");
    String copy = fixture.eventsDatabase() + ".stats_view_depth";
    List<List<String>> inMysql = fixture.bi().query("SELECT * FROM stats_view_depth");
    assertThat(fixture.runSuccessfully("show " + copy).out())
        .startsWith("platform_dimension_id\tdata_dimension_id")
        .hasLineCount(5);
    try (HiveSession hive = HiveSession.remote(SharedMetastore.SERVER.uri())) {
      assertThat(hive.query("SELECT * FROM " + copy))
          .hasSize(4)
          .containsExactlyInAnyOrderElementsOf(inMysql);
    }
  }

  private void createOldTables() {
    String old = " CHARACTER SET utf8 COLLATE utf8_general_ci";
    fixture
        .bi()
        .execute(
            "CREATE TABLE dimension_date ("
                + ID
                + ", year INT, season INT, month INT, week INT, day INT, calendar DATE, type ENUM('year', 'season', 'month', 'week', 'day'))"
                + old,
            "CREATE TABLE dimension_platform (" + ID + ", platform_name VARCHAR(45))" + old,
            "CREATE TABLE dimension_browser ("
                + ID
                + ", browser_name VARCHAR(45) NOT NULL, browser_version VARCHAR(255) NOT NULL)"
                + old,
            "CREATE TABLE dimension_kpi (" + ID + ", kpi_name VARCHAR(45))" + old,
            "CREATE TABLE stats_user (date_dimension_id INT, platform_dimension_id INT, "
                + USERS
                + ", PRIMARY KEY (platform_dimension_id, date_dimension_id))",
            "CREATE TABLE stats_device_browser (date_dimension_id INT, platform_dimension_id INT, browser_dimension_id INT, "
                + USERS
                + ")",
            "CREATE TABLE stats_view_depth (platform_dimension_id INT, data_dimension_id INT, kpi_dimension_id INT, "
                + DEPTHS
                + ", created DATE)");
  }

  private void load(String day, TrackedEvent... events) throws IOException {
    EventTraffic.write(fixture.directory().resolve("a.log"), List.of(events));
    fixture.runSuccessfully("events --date " + day);
  }

  private List<String> rows(String query) {
    return fixture.bi().query(query).stream().map(row -> String.join(" ", row)).toList();
  }
}
