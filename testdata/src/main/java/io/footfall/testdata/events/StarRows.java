package io.footfall.testdata.events;

import io.footfall.testdata.server.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * The star schema's facts with names in place of ids: as MySQL has them, or as DuckDB counts them
 * from events. Rows of zeros are left out, as a rerun leaves some that one load does not.
 */
public final class StarRows {
  /** A row is its type and first day, platform, browser and version or KPI, and its measures. */
  public static final String IN_MYSQL =
      """
      SELECT CONCAT_WS('|', type, calendar, platform_name, active_users, new_install_users, total_install_users)
      FROM stats_user JOIN dimension_date d ON d.id = date_dimension_id JOIN dimension_platform p ON p.id = platform_dimension_id
      WHERE active_users + new_install_users > 0
      UNION ALL
      SELECT CONCAT_WS('|', type, calendar, platform_name, browser_name, browser_version, active_users, new_install_users, total_install_users)
      FROM stats_device_browser JOIN dimension_date d ON d.id = date_dimension_id JOIN dimension_platform p ON p.id = platform_dimension_id
      JOIN dimension_browser b ON b.id = browser_dimension_id
      WHERE active_users + new_install_users > 0
      UNION ALL
      SELECT CONCAT_WS('|', type, calendar, platform_name, kpi_name, pv1, pv2, pv3, pv4, pv5_10, pv10_30, pv30_60, pv60_plus)
      FROM stats_view_depth JOIN dimension_date d ON d.id = %s JOIN dimension_platform p ON p.id = platform_dimension_id
      JOIN dimension_kpi k ON k.id = kpi_dimension_id
      WHERE pv1 + pv2 + pv3 + pv4 + pv5_10 + pv10_30 + pv30_60 + pv60_plus > 0\
      """;

  private static final String FROM_EVENTS =
      """
      WITH events AS (
        SELECT * FROM (SELECT * FROM raw QUALIFY row_number() OVER (PARTITION BY time, u_ud, u_mid, en ORDER BY line DESC) = 1)
        WHERE pl IS NOT NULL AND coalesce(u_ud, u_sd) IS NOT NULL),
      placed AS (
        SELECT en, u_ud, period.type AS type, period.first::DATE AS first, (period.first + period.length)::DATE AS next, platform || browser AS member
        FROM (SELECT *, day::DATE AS d, coalesce(name, 'unknown') AS b, coalesce(version, 'unknown') AS v FROM events),
          unnest([pl, 'all']) platforms(platform),
          unnest(['', '|' || b || '|' || v, '|' || b || '|all']) browsers(browser),
          unnest([
            {type: 'day', first: d::TIMESTAMP, length: INTERVAL 1 DAY},
            {type: 'week', first: (d - dayofweek(d)::INT)::TIMESTAMP, length: INTERVAL 7 DAY},
            {type: 'month', first: date_trunc('month', d), length: INTERVAL 1 MONTH},
            {type: 'season', first: date_trunc('quarter', d), length: INTERVAL 3 MONTH},
            {type: 'year', first: date_trunc('year', d), length: INTERVAL 1 YEAR}]) periods(period)),
      users AS (
        SELECT type, first, next, member, count(DISTINCT u_ud) FILTER (%s) AS active, count(DISTINCT u_ud) FILTER (en = 'e_l') AS added
        FROM placed GROUP BY ALL),
      views AS (
        SELECT day, pl, viewer.kpi AS kpi, viewer.id, count(*) AS n
        FROM events, unnest([{kpi: 'user', id: u_ud}, {kpi: 'session', id: u_sd}]) viewers(viewer)
        WHERE en = 'e_pv' AND p_url IS NOT NULL AND viewer.id IS NOT NULL GROUP BY ALL)
      SELECT concat_ws('|', type, first, member, active, added, (
        SELECT coalesce(sum(added), 0) FROM users days WHERE days.type = 'day' AND days.member = users.member AND days.first < users.next))
      FROM users WHERE active + added > 0
      UNION ALL
      SELECT concat_ws('|', 'day', day, platform, 'view_depth_of_' || kpi,
        count(*) FILTER (n = 1), count(*) FILTER (n = 2), count(*) FILTER (n = 3), count(*) FILTER (n = 4),
        count(*) FILTER (n BETWEEN 5 AND 9), count(*) FILTER (n BETWEEN 10 AND 29), count(*) FILTER (n BETWEEN 30 AND 59), count(*) FILTER (n >= 60))
      FROM views, unnest([pl, 'all']) platforms(platform) GROUP BY day, platform, kpi\
      """;

  private StarRows() {}

  public static List<String> in(TestDatabase target) {
    boolean misspelled = !target.query("SHOW COLUMNS FROM stats_view_depth LIKE 'data%'").isEmpty();
    return sorted(
        target.query(IN_MYSQL.formatted(misspelled ? "data_dimension_id" : "date_dimension_id")));
  }

  public static List<String> of(Collection<TrackedEvent> events) {
    return of(events, "en = 'e_pv'");
  }

  /** {@code active} is SQL that picks the events which make a user active. */
  public static List<String> of(Collection<TrackedEvent> events, String active) {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      sql.execute(
          "CREATE TABLE raw (line TEXT, time TEXT, day TEXT, en TEXT, pl TEXT, u_ud TEXT, u_sd TEXT, u_mid TEXT, p_url TEXT, name TEXT, version TEXT)");
      try (DuckDBAppender rows = duckDb.unwrap(DuckDBConnection.class).createAppender("raw")) {
        for (TrackedEvent event : events) {
          rows.beginRow()
              .append(event.line())
              .append("" + event.time())
              .append(event.day().toString())
              .append(event.name());
          rows.append(event.platform())
              .append(event.user())
              .append(event.session())
              .append(event.member())
              .append(event.page());
          rows.append(event.browser().name()).append(event.browser().version()).endRow();
        }
      }
      return sorted(TestDatabase.rowsOf(sql.executeQuery(FROM_EVENTS.formatted(active))));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<String> sorted(List<List<@Nullable String>> rows) {
    return rows.stream().map(row -> String.valueOf(row.get(0))).sorted().toList();
  }
}
