package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.DIRECTORY_NOT_WRITABLE;
import static io.footfall.transforms.failure.ErrorCode.OUTPUT_NOT_A_FILE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.events.StarRows;
import io.footfall.testdata.hive.LegacyWarehouse;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.ReferenceCounts;
import io.footfall.testdata.reference.Unmatched;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What a reader sees and downloads equals SQL over the source. */
@Tag("slow")
class DashboardTest {
  private static final LocalDate FIRST = LocalDate.of(2019, 6, 30);
  private static final LocalDate LAST = LocalDate.of(2019, 7, 2);
  private static final EventTraffic EVENTS = new EventTraffic(1, FIRST, LAST, 300);
  private static final List<String> EDGE_CASE_NAMES =
      Arrays.asList(
          "</script><b>",
          "<!--<script>",
          "<img src=x onerror=alert(1)>",
          "=1+1",
          "@a",
          "\"北京😀\",\n$1\\",
          "",
          null);

  @AutoClose private static Chromium browser;
  @AutoClose private static FootfallFixture fixture;
  private static SourceSql source;
  private static Path page;

  @BeforeAll
  static void load() throws IOException {
    browser = new Chromium();
    fixture = SharedMetastore.createFixture().setToday("2019-07-03");
    fixture.set(
        "events", "{logs: \"*.log\", target: bi, database: %s_events}".formatted(fixture.prefix()));
    fixture.set(
        "cubes.chats",
        """
        {from: {database: chat, table: web_chat_ems_2019_07}, time: create_time, grains: [day, week],
            distinct: {people: sid}, by: [[], [origin_channel, seo_source]], into: %s_dws.chats, target: bi}\
        """
            .formatted(fixture.prefix()));
    // Only the edge-case names fall in the last hour of 2 July.
    fixture.insert(
        Traffic.of(1, FIRST, LAST, 900).stream()
            .filter(visit -> !visit.createTime().startsWith("2019-07-02 23"))
            .toArray(Visit[]::new));
    fixture.insert(
        IntStream.range(0, EDGE_CASE_NAMES.size())
            .mapToObj(i ->
                Visit.at(9000 + i, "2019-07-02 23:30:00")
                    .withArea(EDGE_CASE_NAMES.get(i))
                    .withFromUrl(EDGE_CASE_NAMES.get(i)))
            .toArray(Visit[]::new));
    EVENTS.writeLogs(fixture.directory());
    fixture.runSuccessfully("run --");
    source = new SourceSql(fixture.chat());
    page = report(fixture);
  }

  @AfterEach
  void thePageMadeNoRequestAndLoggedNoError() throws IOException {
    browser.assertNoErrorsOrRequests();
  }

  @Test
  void selectedPeriodIsComparedWithThePreviousPeriod() throws IOException {
    browser.open(page, "");
    browser.waitForText("h1", "July 2019");
    assertThat(browser.texts(".badge")).containsExactly("Incomplete");
    assertThat(browser.texts(".change").get(0))
        .isEqualTo("Jun (incomplete): " + source.totals("2019-06").get(0));
    assertThat(browser.texts("#loaded").get(0))
        .matches("Data loaded \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d");

    browser.element("#grain-day").click();
    browser.waitForText("h1", "Tue 2 Jul 2019");
    browser.element("#period option:nth-child(2)").click();
    browser.waitForText("h1", "Mon 1 Jul 2019");

    List<String> before = source.totals("2019-06-30");
    List<String> now = source.totals("2019-07-01");
    String growth =
        percent("" + (Long.parseLong(now.get(0)) - Long.parseLong(before.get(0))), before.get(0));
    assertThat(browser.texts(".badge")).isEmpty();
    assertThat(browser.texts(".change").get(0)).isEqualTo("↑ " + growth + " vs 30 Jun");
    assertThat(browser.download("headline").stream().skip(1).map(row -> row.subList(2, 6)))
        .containsExactly(before, now);

    browser.element("#earlier").click();
    browser.waitForText("h1", "Sun 30 Jun 2019");
    browser.element("#grain-quarter").click();
    browser.waitForText("h1", "Q2 2019");
    assertPanelsAre("2019-06", 50);
  }

  @Test
  void clickingTheTrendDrillsDownFromYearToHour() {
    browser.open(page, "visits/year/2019-01-01");
    browser.waitForText("h1", "2019");
    assertPanelsAre("2019", 50);

    browser.click("#trend-chart", 0.55);
    browser.waitForText("h1", "July 2019");
    assertPanelsAre("2019-07", 50);
    assertThat(browser.rows("trend"))
        .containsExactly(
            concat("Mon 1 Jul 2019", headline("2019-07-01")),
            concat("Tue 2 Jul 2019", headline("2019-07-02")));

    browser.click("#trend-chart", 0.065);
    browser.waitForText("h1", "Tue 2 Jul 2019");
    assertPanelsAre("2019-07-02", 50);

    browser.click("#trend-chart", 0.44);
    browser.waitForText("h1", "Tue 2 Jul 2019, 10:00");
    assertPanelsAre("2019-07-02 10", 10);

    browser.back();
    browser.waitForText("h1", "Tue 2 Jul 2019");
  }

  @Test
  void keyboardSelectsAMeasureAndDrillsDown() {
    browser.open(page, "visits/month/2019-07-01");
    browser.waitForText("h1", "July 2019");

    browser.element("#tile-visitors").sendKeys(Keys.TAB);
    browser.press(Keys.ENTER);
    browser.waitForText("#trend h2", "Sessions by day");
    browser.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
    browser.waitForText(
        "#trend [aria-live]", "Tue 2 Jul 2019 Sessions: " + source.totals("2019-07-02").get(1));
    browser.press(Keys.ENTER);
    browser.waitForText("h1", "Tue 2 Jul 2019");
  }

  @Test
  void hoursAndAreasDownloadWithTheirRates() throws IOException {
    browser.open(page, "visits/month/2019-07-01");
    browser.waitForText("h1", "July 2019");

    List<List<String>> hours = browser.download("rate-by-hour");
    assertThat(hours.get(0))
        .containsExactly(
            "grain",
            "period_start",
            "consultation_rate",
            "consulting_visitors",
            "visitors",
            "complete");
    assertThat(hours.stream().skip(1))
        .hasSize(48)
        .filteredOn(row -> row.get(2) != null)
        .map(row -> List.of(row.get(1) + ":00", row.get(3), row.get(4)))
        .isEqualTo(
            source.query(
                "SELECT %s, %s, %s FROM visits WHERE create_time >= '2019-07-01' GROUP BY 1 ORDER BY 1"
                    .formatted(
                        SourceSql.STARTS.get("hour"), SourceSql.CONSULTING, SourceSql.VISITORS)));

    List<String> largest = source.ranked("area", "2019-07").get(0);
    List<String> row = browser.download("rate-by-area").get(1);
    assertThat(List.of(row.get(0), row.get(3), row.get(2))).isEqualTo(largest);
    assertThat(Double.parseDouble(row.get(1))).isEqualTo(ratio(largest.get(2), largest.get(1)));
  }

  @Test
  void namesThatLookLikeHtmlOrFormulasStayText() throws IOException {
    browser.open(page, "visits/hour/2019-07-02T23");
    browser.waitForText("h1", "Tue 2 Jul 2019, 23:00");

    for (String panel : List.of("areas", "pages")) {
      assertThat(browser.rows(panel))
          .map(row -> row.get(0))
          .containsExactlyInAnyOrderElementsOf(
              EDGE_CASE_NAMES.stream().map(DashboardTest::shown).toList());
      assertThat(browser.download(panel).stream().skip(1))
          .map(row -> row.get(0))
          .containsExactlyInAnyOrder(
              "</script><b>",
              "<!--<script>",
              "<img src=x onerror=alert(1)>",
              "'=1+1",
              "'@a",
              "\"北京😀\",\n$1\\",
              "",
              null);
    }
    assertThat(browser.texts("img, table b")).isEmpty();
  }

  @Test
  void usersEqualWhatDuckDbCountsInTheEvents() {
    List<String> expected = StarRows.of(EVENTS.toList());
    browser.open(page, "visits/month/2019-07-01");
    browser.element("#tab-users").click();
    browser.waitForText("#trend h2", "Active users by day");

    assertThat(expected)
        .contains("month|2019-07-01|all|" + String.join("|", browser.texts(".value")));
    assertThat(browser.rows("platforms"))
        .hasSize(3)
        .allSatisfy(row ->
            assertThat(expected)
                .anyMatch(line ->
                    line.startsWith("month|2019-07-01|%s|%s|%s|".formatted(row.toArray()))));
    assertThat(browser.rows("browsers"))
        .hasSizeGreaterThan(2)
        .allSatisfy(row ->
            assertThat(expected)
                .anyMatch(line ->
                    line.startsWith(
                        "month|2019-07-01|all|%s|all|%s|%s|".formatted(row.toArray()))));
    List<List<String>> depths = browser.rows("depth");
    assertThat(expected)
        .contains(
            depths.stream()
                .map(row -> row.get(1))
                .collect(joining("|", "day|2019-07-02|all|view_depth_of_user|", "")),
            depths.stream()
                .map(row -> row.get(2))
                .collect(joining("|", "day|2019-07-02|all|view_depth_of_session|", "")));

    browser.element("#grain-week").click();
    browser.waitForText("h1", "Week of 30 Jun 2019");
    assertThat(expected)
        .contains("week|2019-06-30|all|" + String.join("|", browser.texts(".value")));
  }

  @Test
  void aCubeHasATabOfItsOwn() throws IOException {
    browser.open(page, "visits/month/2019-07-01");
    browser.element("#tab-cube-chats").click();
    browser.waitForText("h1", "Week of 1 Jul 2019");

    String counts = SourceSql.VISITORS + " AS people, COUNT(*) FROM web_chat_ems_2019_07";
    assertThat(browser.texts(".value")).isEqualTo(fixture.chat().query("SELECT " + counts).get(0));
    assertThat(browser.download("by-origin_channel-seo_source"))
        .startsWith(List.of("origin_channel", "seo_source", "people", "row_count"))
        .containsAll(
            fixture
                .chat()
                .query(
                    "SELECT origin_channel, seo_source, "
                        + counts
                        + " GROUP BY 1, 2 ORDER BY people DESC LIMIT 20"));
  }

  @Test
  void anEmptyWarehouseSaysWhatToDo() {
    try (FootfallFixture empty = new FootfallFixture()) {
      Path file = empty.directory().resolve("empty.html");
      empty.run("report --out " + file).exits(0, "no counts yet");
      browser.open(file, "visits/month/nonsense");

      browser.waitForText("h1", "No figures yet");
      assertThat(browser.texts("pre").get(0)).contains("footfall visits --all");
      assertThat(empty.warehouse()).doesNotExist();
      empty.run("report --out " + empty.directory()).failsWith(OUTPUT_NOT_A_FILE);
      empty
          .run("report --out " + empty.directory().resolve("absent/a.html"))
          .failsWith(DIRECTORY_NOT_WRITABLE, "absent");
    }
  }

  @Test
  void olderScriptsTablesAreReadAndLongNamesCostOnlyTheListsOfEarlierHours() {
    try (FootfallFixture old = new FootfallFixture().set("visits.layout", "monthly")) {
      new LegacyWarehouse(
              Layout.MONTHLY, ReferenceCounts.of(fixture.chat(), Layout.MONTHLY, Unmatched.KEEP))
          .exportWide(old.bi());
      old.bi()
          .execute(
              "UPDATE itcast_consult SET time_str = LEFT(time_str, 10)",
              "UPDATE itcast_visit SET from_url = RPAD(CONCAT(from_url, time_str), 50000, 'x') WHERE time_type = '1' AND groupType = '4'");
      Path file = report(old);
      assertThat(file.toFile().length()).isBetween(7_000_000L, 10_000_000L);

      browser.open(file, "visits/hour/2019-06-30T10");
      browser.waitForText("h1", "Sun 30 Jun 2019, 10:00");
      assertThat(browser.texts(".value")).isEqualTo(headline("2019-06-30 10"));
      assertThat(browser.texts("#areas").get(0)).contains("left out to keep the file small");
      browser.element("#grain-quarter").click();
      browser.waitForText("h1", "Q2 2019");
      assertThat(browser.texts(".value")).isEqualTo(headline("2019-06"));
      assertThat(browser.rows("channels")).isEqualTo(shares("origin_channel", "2019-06", 50));
    }
  }

  private static Path report(FootfallFixture from) {
    Path file = from.directory().resolve("dashboard.html");
    assertThat(from.runSuccessfully("report --out " + file).out()).contains(file.toString());
    return file;
  }

  private static void assertPanelsAre(String time, int length) {
    List<List<String>> areas = source.ranked("area", time);
    assertThat(browser.texts(".value")).isEqualTo(headline(time));
    assertThat(browser.rows("areas")).isEqualTo(shares("area", time, length));
    assertThat(browser.texts("#areas .note span"))
        .containsExactly(
            areas.size() > length
                ? "Cut to the top %d of %d. ".formatted(length, areas.size())
                : "");
    assertThat(browser.rows("channels")).isEqualTo(shares("origin_channel", time, length));
    assertThat(browser.rows("sources")).isEqualTo(shares("seo_source", time, length));
    assertThat(browser.rows("pages")).isEqualTo(shares("from_url", time, 10));
    assertThat(browser.rows("rate-by-area"))
        .isEqualTo(
            areas.stream()
                .limit(length)
                .map(row ->
                    List.of(
                        shown(row.get(0)), percent(row.get(2), row.get(1)), row.get(2), row.get(1)))
                .toList());
  }

  private static List<String> headline(String time) {
    List<String> totals = source.totals(time);
    return List.of(
        totals.get(0), totals.get(1), totals.get(2), percent(totals.get(3), totals.get(0)));
  }

  private static List<List<String>> shares(String column, String time, int length) {
    String all = source.totals(time).get(0);
    return source.ranked(column, time).stream()
        .limit(length)
        .map(row -> List.of(shown(row.get(0)), row.get(1), percent(row.get(1), all)))
        .toList();
  }

  private static List<String> concat(String first, List<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  private static String shown(String name) {
    return name == null ? "(not set)" : name.isEmpty() ? "(blank)" : name.replace("https://", "");
  }

  private static double ratio(String part, String whole) {
    return Double.parseDouble(part) / Double.parseDouble(whole);
  }

  private static String percent(String part, String whole) {
    return new BigDecimal(100 * ratio(part, whole)).setScale(1, RoundingMode.HALF_UP) + "%";
  }
}
