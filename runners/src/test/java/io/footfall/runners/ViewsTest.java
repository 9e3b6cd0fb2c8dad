package io.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The views for BI tools equal SQL over the source. */
@Tag("slow")
class ViewsTest {
  private static final Traffic TRAFFIC =
      Traffic.of(1, LocalDate.of(2019, 6, 30), LocalDate.of(2019, 7, 1), 150);
  private static final String COUNTS =
      String.join(", ", SourceSql.VISITORS, SourceSql.SESSIONS, SourceSql.IP_ADDRESSES);

  @AutoClose private FootfallFixture fixture;
  private SourceSql source;

  private void fill(SqlServer server) {
    fixture = SharedMetastore.createFixture(server);
    source = new SourceSql(fixture.chat());
    fixture.insert(TRAFFIC.stream().toArray(Visit[]::new));
    fixture.insert(
        Visit.at(901, "2019-07-01 09:00:00").withChannel(null).withMsgCount(1),
        Visit.at(902, "2019-07-01 09:00:00").withChannel("PC").withMsgCount(1));
  }

  @Test
  void theyHavePlainNamesAndRealDates() {
    fill(SqlServer.shared());
    fixture.runSuccessfully("visits --all --");

    assertTotalsAndChannelsMatchSource();
    assertView(
        "page, visitors, sessions, addresses FROM footfall_top_pages",
        "MIN(from_url), " + COUNTS,
        "from_url");
    assertView(
        "name, visitors FROM footfall_shares WHERE dimension = 'search_source'",
        "MIN(seo_source), " + SourceSql.VISITORS,
        "seo_source");
    assertView(
        "name, consulting_visitors FROM footfall_consultation_rate WHERE dimension = 'area'",
        "MIN(area), " + SourceSql.CONSULTING,
        "area");
    assertThat(
            fixture
                .bi()
                .query("SHOW COLUMNS FROM footfall_traffic LIKE 'period_start'")
                .get(0)
                .get(1))
        .startsWith("datetime");
    assertThat(
            fixture
                .bi()
                .query(
                    "SELECT all_visitors, share = 1e0 * visitors / all_visitors FROM footfall_shares WHERE grain = 'year'"))
        .containsOnly(List.of(source.totals("2019").get(0), "1"));
  }

  @Test
  void exportSucceedsWithoutCreateViewPrivilegeAndALaterExportAddsViews() {
    fill(SqlServer.shared());
    fixture
        .set("visits.layout", "monthly")
        .connect(
            "bi",
            SqlServer.shared()
                .createUser(fixture.bi(), "SELECT, INSERT, UPDATE, DELETE, CREATE, DROP"));
    fixture.run("visits --all --").exits(0, "views for BI tools are missing", "CREATE VIEW");
    fixture.assertCountsMatchReference();

    fixture.connect(
        "bi",
        SqlServer.shared()
            .createUser(fixture.bi(), "SELECT, INSERT, UPDATE, DELETE, CREATE, DROP, CREATE VIEW"));
    assertThat(fixture.runSuccessfully("visits --date 2019-07-01 --steps export --").err())
        .doesNotContain("views");
    fixture.connect(
        "bi",
        SqlServer.shared()
            .createUser(fixture.bi(), "SELECT, INSERT, UPDATE, DELETE, CREATE, DROP"));
    fixture.run("visits --date 2019-07-01 --steps export --").exits(0, "missing or outdated");
    // The misspelled column name of the legacy scripts.
    fixture
        .bi()
        .execute("UPDATE itcast_consult SET time_str = LEFT(time_str, 10) WHERE dayinfo = '30'");
    assertTotalsAndChannelsMatchSource();
  }

  @Test
  void mySqlServesTheViewsAndTheDashboardToo() throws IOException {
    try (SqlServer server = SqlServer.mySql()) {
      fill(server);
      fixture.set(
          "events",
          "{logs: \"*.log\", target: bi, database: %s_events}".formatted(fixture.prefix()));
      new EventTraffic(1, TRAFFIC.last(), TRAFFIC.last(), 50).writeLogs(fixture.directory());
      fixture.setToday("2019-07-02").runSuccessfully("run --");
      Path page = fixture.directory().resolve("dashboard.html");
      fixture
          .connect("bi", server.createUser(fixture.bi(), "SELECT"))
          .runSuccessfully("report --out " + page);

      assertTotalsAndChannelsMatchSource();
      assertThat(page)
          .content(UTF_8)
          .contains(source.totals("2019").toString().replace(" ", ""), "view_depth_of_user\"");
    }
  }

  private void assertTotalsAndChannelsMatchSource() {
    assertView("visitors, sessions, addresses FROM footfall_traffic", COUNTS, "''");
    String rate =
        "%s, ROUND(1e0 * %1$s / %s, 6)".formatted(SourceSql.CONSULTING, SourceSql.VISITORS);
    String columns =
        "name, consulting_visitors, ROUND(consultation_rate, 6) FROM footfall_consultation_rate WHERE dimension = ";
    assertView(columns + "'total'", "NULL, " + rate, "''");
    assertView(columns + "'channel'", "MIN(origin_channel), " + rate, "origin_channel");
  }

  private void assertView(String view, String counts, String dimensionValue) {
    List<List<String>> expected = new ArrayList<>();
    SourceSql.STARTS.forEach((grain, start) ->
        expected.addAll(
            source.query(
                "SELECT '%s', %s, %s FROM visits GROUP BY 2, CAST(%s AS BINARY)"
                    .formatted(grain, start, counts, dimensionValue))));
    assertThat(fixture.bi().query("SELECT grain, CAST(period_start AS CHAR(19)), " + view))
        .containsExactlyInAnyOrderElementsOf(expected);
  }
}
