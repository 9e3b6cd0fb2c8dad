package io.footfall.benchmarks.peers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * MySQL to ODS and DWD in Spark SQL. The server joins each pair of tables on its primary keys,
 * which saves Spark a shuffle, and the rows are cached so that the source is read once.
 */
record SparkExtract(SparkSession spark, String url, LocalDate from, LocalDate to) {
  private static final int IDS_PER_RANGE = 250_000;
  private static final String TEXTS =
      "referrer, from_url, landing_page_url, url_title, platform_description, other_params,"
          + " history";

  void run() throws SQLException {
    spark.sql("CREATE DATABASE IF NOT EXISTS itcast_ods");
    spark.sql("CREATE DATABASE IF NOT EXISTS itcast_dwd");
    Dataset<Row> visits = read();
    visits.createOrReplaceTempView("visits");
    visits.persist();
    store(
        "itcast_ods.web_chat_ems",
        "starts_time",
        "ZLIB",
        """
        SELECT id, string(create_date_time) create_date_time, session_id, sid,
          string(create_time) create_time, seo_source, seo_keywords, ip, area, country, province,
          city, origin_channel, `user` user_match, string(manual_time) manual_time,
          string(begin_time) begin_time, string(end_time) end_time,
          string(last_customer_msg_time_stamp) last_customer_msg_time_stamp,
          string(last_agent_msg_time_stamp) last_agent_msg_time_stamp, reply_msg_count, msg_count,
          browser_name, os_info, string(date(create_time)) starts_time
        FROM visits\
        """);
    store(
        "itcast_ods.web_chat_text_ems",
        "start_time",
        "ZLIB",
        """
        SELECT id, %s, string(date(create_time)) start_time
        FROM visits WHERE text_id IS NOT NULL\
        """
            .formatted(TEXTS));
    store(
        Metastore.DETAIL,
        Summary.PARTITIONS,
        "SNAPPY",
        """
        SELECT session_id, sid,
          unix_seconds(to_utc_timestamp(create_time, 'Asia/Shanghai')) create_time, seo_source, ip,
          area, coalesce(msg_count, 0) msg_count, origin_channel, %s,
          lpad(hour(create_time), 2, '0') hourinfo, string(year(create_time)) yearinfo,
          string(quarter(create_time)) quarterinfo, lpad(month(create_time), 2, '0') monthinfo,
          lpad(day(create_time), 2, '0') dayinfo
        FROM visits\
        """
            .formatted(TEXTS));
    visits.unpersist();
  }

  /** Reads every month that can hold the days: a visit near midnight can be in its neighbour. */
  private Dataset<Row> read() throws SQLException {
    List<Dataset<Row>> months = new ArrayList<>();
    try (Connection source = DriverManager.getConnection(url)) {
      for (YearMonth month = YearMonth.from(from.minusDays(1));
          !month.isAfter(YearMonth.from(to.plusDays(1)));
          month = month.plusMonths(1)) {
        String suffix = month.toString().replace('-', '_');
        try (ResultSet table =
            source
                .getMetaData()
                .getTables(source.getCatalog(), null, "web_chat_ems_" + suffix, null)) {
          if (table.next()) {
            months.add(read(source, suffix));
          }
        }
      }
    }
    return months.stream().reduce(Dataset::union).orElseThrow();
  }

  private Dataset<Row> read(Connection source, String suffix) throws SQLException {
    String join =
        """
        (SELECT c.*, t.id text_id, %s
         FROM web_chat_ems_%s c LEFT JOIN web_chat_text_ems_%2$s t ON t.id = c.id
         WHERE c.create_time >= '%s' AND c.create_time < '%s') visits\
        """
            .formatted(TEXTS, suffix, from, to.plusDays(1));
    try (Statement sql = source.createStatement();
        ResultSet ids = sql.executeQuery("SELECT min(id), max(id) FROM web_chat_ems_" + suffix)) {
      ids.next();
      long first = ids.getLong(1);
      long last = ids.getLong(2);
      int ranges = (int) Math.max(2, (last - first) / IDS_PER_RANGE);
      return spark.read().jdbc(url, join, "id", first, last + 1, ranges, new Properties());
    }
  }

  private void store(String table, String partitions, String codec, String select) {
    if (spark.catalog().tableExists(table)) {
      spark.sql("INSERT OVERWRITE TABLE %s PARTITION (%s) %s".formatted(table, partitions, select));
    } else {
      spark.sql(
          """
          CREATE TABLE %s PARTITIONED BY (%s)
          STORED AS ORC TBLPROPERTIES ('orc.compress' = '%s') AS %s\
          """
              .formatted(table, partitions, codec, select));
    }
  }
}
