package io.footfall.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import ua_parser.Parser;
import ua_parser.UserAgent;

/**
 * The events job written for Spark SQL. Its arguments are a warehouse directory, the number of
 * shuffle partitions, the logs' directory and the target's URL. It keeps the same detail as
 * Footfall, but is spared the rejects and the star schema: its facts go to one new table, with
 * names for ids.
 */
public final class SparkEvents {
  private static final String DETAIL =
      """
      WITH fields AS (SELECT value AS line, split(value, '\\\\^A', 4) AS f FROM text.`%s`),
      parsed AS (
        SELECT line, bigint(replace(f[1], '.', '')) AS time, str_to_map(substring_index(f[3], '?', -1), '&', '=') AS q FROM fields),
      picked AS (
        SELECT line, time, q['en'] en, q['pl'] pl, q['u_ud'] u_ud, q['u_sd'] u_sd, q['u_mid'] u_mid, q['p_url'] IS NOT NULL has_page, browser(q['b_iev']) browser
        FROM parsed),
      events AS (
        SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY time, u_ud, u_mid, en ORDER BY line DESC) n FROM picked)
        WHERE n = 1 AND en IN ('e_l', 'e_pv') AND pl IS NOT NULL AND coalesce(u_ud, u_sd) IS NOT NULL)
      SELECT url_decode(u_ud) u_ud, url_decode(u_sd) u_sd, url_decode(pl) pl, browser, en, count_if(en = 'e_pv' AND has_page) views, day
      FROM (SELECT *, date(from_utc_timestamp(timestamp_millis(time), 'Asia/Shanghai')) day FROM events)
      GROUP BY u_ud, u_sd, pl, browser, en, day\
      """;

  /** Flags are merged for each user before the groupings multiply the rows. */
  private static final String USERS =
      """
      WITH periods AS (
        SELECT u_ud, pl, browser, en, inline(array(
          named_struct('type', 'day', 'first', day, 'last', day),
          named_struct('type', 'week', 'first', date_sub(day, dayofweek(day) - 1), 'last', date_add(day, 7 - dayofweek(day))),
          named_struct('type', 'month', 'first', trunc(day, 'month'), 'last', last_day(day)),
          named_struct('type', 'season', 'first', trunc(day, 'quarter'), 'last', last_day(add_months(trunc(day, 'quarter'), 2))),
          named_struct('type', 'year', 'first', trunc(day, 'year'), 'last', make_date(year(day), 12, 31))))
        FROM (SELECT * FROM detail WHERE u_ud IS NOT NULL DISTRIBUTE BY u_ud)),
      seen AS (
        SELECT type, first, last, u_ud, pl, browser, max(en = 'e_pv') active, max(en = 'e_l') added FROM periods GROUP BY ALL),
      members AS (
        SELECT type, first, last, u_ud, member, max(active) active, max(added) added
        FROM seen LATERAL VIEW explode(array(
          pl, 'all', pl || '|' || browser, 'all|' || browser,
          pl || '|' || substring_index(browser, '|', 1) || '|all', 'all|' || substring_index(browser, '|', 1) || '|all')) AS member
        GROUP BY ALL),
      counts AS (SELECT type, first, last, member, count_if(active) active, count_if(added) added FROM members GROUP BY ALL)
      SELECT concat_ws('|', type, first, member, active, added, sum(if(type = 'day', added, 0)) OVER (PARTITION BY member ORDER BY last)) fact
      FROM counts\
      """;

  private static final String DEPTH =
      """
      WITH viewers AS (
        SELECT day, pl, kpi, id, sum(views) n
        FROM detail LATERAL VIEW explode(map('user', u_ud, 'session', u_sd)) AS kpi, id
        WHERE views > 0 AND id IS NOT NULL GROUP BY ALL)
      SELECT concat_ws('|', 'day', day, platform, 'view_depth_of_' || kpi, count_if(n = 1), count_if(n = 2), count_if(n = 3), count_if(n = 4),
        count_if(n BETWEEN 5 AND 9), count_if(n BETWEEN 10 AND 29), count_if(n BETWEEN 30 AND 59), count_if(n >= 60))
      FROM viewers LATERAL VIEW explode(array(pl, 'all')) AS platform GROUP BY day, platform, kpi\
      """;

  private static final Parser PARSER = new Parser();
  private static final Map<String, String> BROWSERS = new ConcurrentHashMap<>();

  private SparkEvents() {}

  public static void main(String[] args) {
    SparkSession spark = SparkVisits.session(Path.of(args[0]), Integer.parseInt(args[1]));
    spark
        .udf()
        .register(
            "browser",
            (UDF1<String, String>) agent -> BROWSERS.computeIfAbsent(agent, SparkEvents::browser),
            DataTypes.StringType);
    spark.sql("CACHE TABLE detail AS " + DETAIL.formatted(args[2]) + " DISTRIBUTE BY day");
    spark.sql(
        "CREATE TABLE user_events PARTITIONED BY (day) STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY') AS SELECT * FROM detail");
    spark
        .sql(USERS)
        .union(spark.sql(DEPTH))
        .write()
        .option("rewriteBatchedStatements", "true")
        .option("batchsize", 10_000)
        .jdbc(args[3], "facts", new Properties());
    spark.stop();
  }

  private static String browser(String encoded) {
    UserAgent agent = PARSER.parseUserAgent(URLDecoder.decode(encoded, UTF_8));
    return agent.family.equals("Other")
        ? "unknown|unknown"
        : agent.family
            + "|"
            + Stream.of(agent.major, agent.minor, agent.patch)
                .filter(part -> part != null && !part.isEmpty())
                .collect(joining("."));
  }
}
