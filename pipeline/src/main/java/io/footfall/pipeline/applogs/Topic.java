package io.footfall.pipeline.applogs;

import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.table.StorageSpec;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One kind of log: its directory, and its two tables. */
record Topic(String directory, DailyTable ods, DailyTable dwd) {
  static final Field LINE = Field.string("line", "The line as it was logged");

  /** The keys that all of a line's events share, and their columns, in the table's order. */
  static final List<Map.Entry<String, Field>> COMMON =
      List.of(
          common("mid", "mid_id", "The device"),
          common("uid", "user_id", "The user"),
          common("vc", "version_code", "The app's version, as a number"),
          common("vn", "version_name", "The app's version, as a name"),
          common("l", "lang", "The system's language"),
          common("sr", "source", "The channel that the app came from"),
          common("os", "os", "The system's version"),
          common("ar", "area", "The region"),
          common("md", "model", "The device's model"),
          common("ba", "brand", "The device's brand"),
          common("sv", "sdk_version", "The version of the logging library"),
          common("g", "gmail", "The user's mail address"),
          common("hw", "height_width", "The screen's size"),
          common("t", "app_time", "Epoch milliseconds on the device"),
          common("nw", "network", "The kind of network"),
          common("ln", "lng", "Longitude"),
          common("la", "lat", "Latitude"));

  static final Field EVENT_NAME = Field.string("event_name", "The event's en");
  static final Field EVENT_JSON = Field.string("event_json", "The whole event, as compact JSON");
  static final Field SERVER_TIME =
      Field.string("server_time", "Epoch milliseconds on the server; empty for a flat line");

  private static final List<Field> DAY =
      List.of(Field.string("dt", "The date of the log's folder"));

  static List<Topic> open(WarehouseSession session, String database) throws IOException {
    List<Field> columns =
        Stream.concat(
                COMMON.stream().map(Map.Entry::getValue),
                Stream.of(EVENT_NAME, EVENT_JSON, SERVER_TIME))
            .toList();
    List<Topic> topics = new ArrayList<>();
    for (String kind : List.of("start", "event")) {
      HiveTable ods =
          new HiveTable(
              database,
              "ods_" + kind + "_log",
              "Raw " + kind + " logs",
              List.of(LINE),
              DAY,
              StorageSpec.LINES,
              true);
      HiveTable dwd =
          new HiveTable(
              database,
              "dwd_base_" + kind + "_log",
              "A row for each event of the " + kind + " logs",
              columns,
              DAY,
              StorageSpec.PARQUET,
              true);
      topics.add(
          new Topic(
              "topic_" + kind,
              new DailyTable(session.open(ods)),
              new DailyTable(session.open(dwd))));
    }
    return topics;
  }

  private static Map.Entry<String, Field> common(String key, String column, String comment) {
    return Map.entry(key, Field.string(column, comment));
  }

  /** The source that a day's rejects are kept under. */
  String sourceOf(LocalDate day) {
    return directory + "/" + day;
  }
}
