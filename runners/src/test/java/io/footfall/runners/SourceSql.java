package io.footfall.runners;

import io.footfall.testdata.server.TestDatabase;
import java.util.List;
import java.util.Map;

/** Counts the visits of June and July 2019 in the source, with plain SQL. */
record SourceSql(TestDatabase chat) {
  static final String VISITORS = "COUNT(DISTINCT CAST(sid AS BINARY))";
  static final String SESSIONS = "COUNT(DISTINCT CAST(session_id AS BINARY))";
  static final String IP_ADDRESSES = "COUNT(DISTINCT CAST(ip AS BINARY))";
  static final String CONSULTING = "COUNT(DISTINCT IF(msg_count >= 1, CAST(sid AS BINARY), NULL))";

  /** For each grain, the start of a visit's period. */
  static final Map<String, String> STARTS =
      Map.of(
          "hour", "DATE_FORMAT(create_time, '%Y-%m-%d %H:00:00')",
          "day", "DATE_FORMAT(create_time, '%Y-%m-%d 00:00:00')",
          "month", "DATE_FORMAT(create_time, '%Y-%m-01 00:00:00')",
          "quarter", "IF(QUARTER(create_time) = 2, '2019-04-01 00:00:00', '2019-07-01 00:00:00')",
          "year", "DATE_FORMAT(create_time, '%Y-01-01 00:00:00')");

  /** The table {@code visits} has the columns of both chat and text rows. */
  List<List<String>> query(String sql) {
    return chat.query(
        """
        WITH visits AS (
          SELECT c.*, from_url FROM web_chat_ems_2019_06 c LEFT JOIN web_chat_text_ems_2019_06 USING (id)
          UNION ALL
          SELECT c.*, from_url FROM web_chat_ems_2019_07 c LEFT JOIN web_chat_text_ems_2019_07 USING (id))
        """
            + sql);
  }

  /**
   * Counts visitors, sessions, IP addresses and consulting visitors whose time starts with a
   * prefix.
   */
  List<String> totals(String time) {
    return query(
            "SELECT %s, %s, %s, %s FROM visits WHERE create_time LIKE '%s%%'"
                .formatted(VISITORS, SESSIONS, IP_ADDRESSES, CONSULTING, time))
        .get(0);
  }

  /** Each dimension value with its visitors and consulting visitors, in descending order. */
  List<List<String>> ranked(String column, String time) {
    return query(
        """
        SELECT * FROM (
          SELECT MIN(%1$s) AS name, %2$s AS visitors, %3$s FROM visits WHERE create_time LIKE '%4$s%%'
          GROUP BY CAST(%1$s AS BINARY)) members
        ORDER BY visitors DESC, name IS NULL, CAST(name AS BINARY)\
        """
            .formatted(column, VISITORS, CONSULTING + " AS consulting", time));
  }
}
