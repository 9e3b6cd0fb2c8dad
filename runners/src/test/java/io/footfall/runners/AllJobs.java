package io.footfall.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.events.StarRows;
import io.footfall.testdata.events.TrackedEvent;
import io.footfall.testdata.traffic.Visit;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Settings, daily input and expected results for one job of every kind in one {@link
 * FootfallFixture}. The input is a function of the day. {@link ReleasedWarehouse} was recorded from
 * it, so neither the input nor the settings may change for the recorded days.
 */
final class AllJobs {
  private static final List<String> CITIES = List.of("lima", "oslo", "北京");

  private final FootfallFixture fixture;

  /** In the order of {@code footfall run}. */
  enum Job {
    VISITS("visits"),
    EVENTS("events"),
    APP_LOGS("applogs"),
    SYNC("sync wares"),
    MYSQL_CUBE("cube orders"),
    /** Its source is the detail table of {@link #VISITS}. */
    HIVE_CUBE("cube visitors");

    final String command;

    Job(String command) {
      this.command = command;
    }
  }

  /** Adds every job to the settings of {@code fixture}. */
  AllJobs(FootfallFixture fixture) {
    this.fixture = fixture;
    String prefix = fixture.prefix();
    fixture
        .set("lookbackDays", 0)
        .set("events", "{logs: collector, target: bi, database: %s_events}".formatted(prefix))
        .set("applogs", "{root: applogs, database: %s_logs}".formatted(prefix))
        .set(
            "sync.wares",
            ("{source: chat, table: wares, into: %1$s_stg.wares, changed: update_time, children:"
                    + " [{table: content_*, key: ware, parentKey: id, into: %1$s_stg.content}]}")
                .formatted(prefix))
        .set(
            "cubes.orders",
            ("{from: {database: chat, table: orders, where: \"status = 'paid'\"}, time: created_at,"
                    + " grains: [day, month, year], distinct: {users: user_id}, by: [[], [city]],"
                    + " into: %s_cubes.orders, target: bi}")
                .formatted(prefix))
        .set(
            "cubes.visitors",
            ("{from: {hive: %1$s_dwd.visit_consult_dwd}, time: create_time,"
                    + " grains: [day, month, year], distinct: {users: sid}, by: [[], [area]],"
                    + " into: %1$s_cubes.visitors, target: bi}")
                .formatted(prefix));
  }

  /** Adds the input of {@code day} to every source. Some users return from the previous day. */
  void addInput(LocalDate day) {
    fixture
        .chat()
        .execute(
            "CREATE TABLE IF NOT EXISTS orders (id INT PRIMARY KEY, created_at DATETIME,"
                + " status CHAR(4), user_id VARCHAR(20), city VARCHAR(20))",
            "CREATE TABLE IF NOT EXISTS wares (id INT PRIMARY KEY, update_time DATETIME,"
                + " KEY (update_time))",
            "CREATE TABLE IF NOT EXISTS content_0 (ware INT, body TEXT, KEY (ware))",
            "CREATE TABLE IF NOT EXISTS content_1 (ware INT, body TEXT, KEY (ware))");
    for (int index = 0; index < 6; index++) {
      int id = day.getDayOfYear() * 10 + index;
      String time = day + " 1" + index + ":30:00";
      String user = getUser(day, index);
      String city = CITIES.get(index % CITIES.size());
      fixture.insert(Visit.at(id, time).withSid(user).withArea(city).withMsgCount(index % 2));
      fixture
          .chat()
          .execute(
              "INSERT INTO orders VALUES (%d, '%s', '%s', '%s', '%s')"
                  .formatted(id, time, index == 2 ? "open" : "paid", user, city),
              "INSERT INTO wares VALUES (%d, '%s')".formatted(id, time),
              "INSERT INTO content_%d VALUES (%d, '%s')".formatted(index % 2, id, city));
    }
    for (int fileIndex = 0; fileIndex < 2; fileIndex++) {
      fixture.write(
          "collector/" + day + "." + fileIndex + ".log",
          createEvents(day, fileIndex).stream()
              .map(event -> event.line() + "\n")
              .collect(Collectors.joining()));
      String device = getUser(day, fileIndex);
      fixture.write(
          "applogs/topic_event/" + day + "/log." + fileIndex,
          "1561939200123|{\"cm\":{\"mid\":\"" + device + "\"},\"et\":[{\"en\":\"ad\"}]}\n");
      fixture.write(
          "applogs/topic_start/" + day + "/log." + fileIndex,
          "{\"mid\":\"" + device + "\",\"en\":\"start\"}\n");
    }
  }

  /**
   * Asserts that the output of {@code job} equals what DuckDB or MariaDB computes from the input.
   *
   * @param days every day that has input, each of which must have been loaded
   */
  void assertResults(Job job, List<LocalDate> days) {
    switch (job) {
      case VISITS -> assertVisits();
      case EVENTS -> assertEvents(days);
      case APP_LOGS -> assertAppLogs(days);
      case SYNC -> assertSync(days.getLast());
      case MYSQL_CUBE ->
          assertCube(
              "orders",
              "city",
              "SELECT created_at AS time, user_id, city FROM orders WHERE status = 'paid'");
      case HIVE_CUBE ->
          assertCube(
              "visitors",
              "area",
              fixture.chat().query("SHOW TABLES LIKE 'web_chat_ems_%'").stream()
                  .map(row -> "SELECT create_time AS time, sid AS user_id, area FROM " + row.get(0))
                  .collect(Collectors.joining(" UNION ALL ")));
    }
  }

  private void assertVisits() {
    fixture.assertCountsMatchReference();
    assertThat(fixture.readLayers().counts().differencesFrom(fixture.computeExpectedResults()))
        .isEmpty();
  }

  private void assertEvents(List<LocalDate> days) {
    List<TrackedEvent> events = new ArrayList<>();
    for (LocalDate day : days) {
      events.addAll(createEvents(day, 0));
      events.addAll(createEvents(day, 1));
    }
    assertThat(StarRows.in(fixture.bi())).isNotEmpty().isEqualTo(StarRows.of(events));
  }

  private void assertAppLogs(List<LocalDate> days) {
    List<String> expected =
        days.stream()
            .flatMap(day -> IntStream.range(0, 2).mapToObj(i -> getUser(day, i) + "|" + day))
            .toList();
    for (String table : List.of("dwd_base_event_log", "dwd_base_start_log")) {
      assertThat(fixture.show(fixture.prefix() + "_logs." + table))
          .as("the device and day of each row of %s", table)
          .map(row -> row.replaceFirst("\\|.*\\|", "|"))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private void assertSync(LocalDate lastDay) {
    assertThat(fixture.show(fixture.prefix() + "_stg.wares"))
        .filteredOn(row -> row.endsWith("|" + lastDay))
        .containsExactlyInAnyOrderElementsOf(
            querySource("SELECT CONCAT_WS('|', id, update_time, '" + lastDay + "') FROM wares"));
    assertThat(fixture.show(fixture.prefix() + "_stg.content"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            querySource(
                "SELECT CONCAT_WS('|', ware, body, DATE(update_time)) FROM wares JOIN"
                    + " (SELECT * FROM content_0 UNION ALL SELECT * FROM content_1) AS content"
                    + " ON ware = id"));
  }

  /** {@code sourceQuery} selects the columns {@code time}, {@code user_id} and the dimension. */
  private void assertCube(String table, String dimension, String sourceQuery) {
    List<@Nullable String> expected =
        querySource(
            """
            SELECT CONCAT_WS('|', grain, period_start, value, COUNT(DISTINCT user_id), COUNT(*))
            FROM (
              SELECT grain, DATE_FORMAT(time, format) AS period_start, IF(grouped, %s, NULL) AS value, user_id
              FROM (%s) AS source,
                (SELECT 'day' AS grain, '%%Y-%%m-%%d' AS format
                  UNION SELECT 'month', '%%Y-%%m-01' UNION SELECT 'year', '%%Y-01-01') AS grains,
                (SELECT TRUE AS grouped UNION SELECT FALSE) AS groupings) AS expanded
            GROUP BY grain, period_start, value
            """
                .formatted(dimension, sourceQuery));
    String resultQuery =
        "SELECT CONCAT_WS('|', grain, DATE(period_start), %s, users, row_count) FROM %s";
    assertThat(fixture.bi().query(resultQuery.formatted(dimension, table)))
        .map(row -> row.get(0))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private List<@Nullable String> querySource(String sql) {
    return fixture.chat().query(sql).stream().map(row -> row.get(0)).toList();
  }

  private static List<TrackedEvent> createEvents(LocalDate day, int fileIndex) {
    String hour = day + "T1" + fileIndex;
    String newUser = getUser(day, fileIndex + 2);
    return List.of(
        TrackedEvent.at(hour + ":00", "e_l", newUser),
        TrackedEvent.at(hour + ":01", "e_pv", newUser),
        TrackedEvent.at(hour + ":02", "e_pv", newUser),
        TrackedEvent.at(hour + ":03", "e_pv", getUser(day, fileIndex)).on("ios"));
  }

  /** Each day has four users, two of whom are the previous day's. */
  private static String getUser(LocalDate day, int index) {
    return "u" + (day.getDayOfYear() * 2 + index % 4);
  }
}
