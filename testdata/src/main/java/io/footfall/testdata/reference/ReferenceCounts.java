package io.footfall.testdata.reference;

import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.Visit;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The expected results, from DuckDB and {@link CountingSql}. Shares no code with the job. */
public final class ReferenceCounts {
  private static final String VISITS =
      """
      CREATE TABLE visits (create_time TEXT, sid TEXT, session_id TEXT, ip TEXT, area TEXT,
        seo_source TEXT, origin_channel TEXT, from_url TEXT, msg_count INT)
      """;
  private static final String DETAIL =
      """
      CREATE TABLE detail AS
      SELECT *, strftime(wall, '%Y') AS yearinfo, quarter(wall)::TEXT AS quarterinfo,
        strftime(wall, '%m') AS monthinfo, strftime(wall, '%d') AS dayinfo,
        strftime(wall, '%H') AS hourinfo
      FROM (SELECT *, try_cast(create_time AS TIMESTAMP) AS wall FROM visits)
      WHERE wall IS NOT NULL
      """;

  private ReferenceCounts() {}

  /** The results under the default settings. */
  public static ResultTables of(Iterable<Visit> visits) {
    return of(visits, Layout.QUARTERLY, Unmatched.KEEP);
  }

  /** The results of loading all that the database's chat tables hold. */
  public static ResultTables of(TestDatabase chat, Layout layout, Unmatched unmatched) {
    return of(AcceptedVisits.read(chat), layout, unmatched);
  }

  /** Visits with a NULL or zero time are left out. */
  public static ResultTables of(Iterable<Visit> visits, Layout layout, Unmatched unmatched) {
    try (DuckDBConnection duck = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(VISITS);
      try (DuckDBAppender rows = duck.createAppender(DuckDBConnection.DEFAULT_SCHEMA, "visits")) {
        for (Visit visit : visits) {
          if (visit.hasText() || unmatched == Unmatched.KEEP) {
            append(visit, rows);
          }
        }
      }
      statement.execute(DETAIL);
      CountingSql sql = new CountingSql(layout, "detail");
      return new ResultTables(run(sql.visits(), statement), run(sql.consults(), statement));
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  private static void append(Visit visit, DuckDBAppender rows) throws SQLException {
    rows.beginRow()
        .append(visit.createTime())
        .append(visit.sid())
        .append(visit.sessionId())
        .append(visit.ip())
        .append(visit.area())
        .append(visit.seoSource())
        .append(visit.channel())
        .append(visit.fromUrl())
        .append(Objects.requireNonNullElse(visit.msgCount(), 0))
        .endRow();
  }

  private static List<List<@Nullable String>> run(List<String> queries, Statement statement)
      throws SQLException {
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (String query : queries) {
      try (ResultSet result = statement.executeQuery(query)) {
        rows.addAll(TestDatabase.rowsOf(result));
      }
    }
    return rows;
  }
}
