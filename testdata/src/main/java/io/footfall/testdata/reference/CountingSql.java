package io.footfall.testdata.reference;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The definition of the results: a {@code count(distinct)} statement for each grain and grouping,
 * over a table with DWD's columns. DuckDB, Hive and Spark SQL all accept them.
 */
public record CountingSql(Layout layout, String detailTable) {
  private static final String TOTAL = "";
  private static final List<String> DIMENSIONS =
      List.of("area", "seo_source", "origin_channel", "from_url");
  private static final List<String> TIME_FIELDS =
      List.of("yearinfo", "quarterinfo", "monthinfo", "dayinfo", "hourinfo");

  private record Grouping(String dimension, int code) {}

  /** The 25 statements for visits, which select {@link Layout#visitColumns}. */
  public List<String> visits() {
    return statements(
        layout.visitColumns(),
        "1 = 1",
        new Grouping("area", 1),
        new Grouping("seo_source", 2),
        new Grouping("origin_channel", 3),
        new Grouping("from_url", 4),
        new Grouping(TOTAL, 5));
  }

  /** The 15 statements for consultations, which select {@link Layout#consultColumns}. */
  public List<String> consults() {
    boolean quarterly = layout == Layout.QUARTERLY;
    return statements(
        layout.consultColumns(),
        "msg_count >= 1",
        new Grouping("area", 1),
        new Grouping("origin_channel", quarterly ? 2 : 3),
        new Grouping(TOTAL, quarterly ? 3 : 5));
  }

  private List<String> statements(List<String> columns, String filter, Grouping... groupings) {
    List<String> statements = new ArrayList<>();
    for (int timeType = 1; timeType <= 5; timeType++) {
      for (Grouping grouping : groupings) {
        statements.add(statement(columns, filter, timeType, grouping));
      }
    }
    return statements;
  }

  private String statement(List<String> columns, String filter, int timeType, Grouping grouping) {
    List<String> keys = new ArrayList<>(TIME_FIELDS.subList(0, 6 - timeType));
    if (DIMENSIONS.contains(grouping.dimension())) {
      keys.add(grouping.dimension());
    }
    Map<String, String> values = new HashMap<>();
    keys.forEach(key -> values.put(key, key));
    values.put("sid_total", "count(distinct sid)");
    values.put("sessionid_total", "count(distinct session_id)");
    values.put("ip_total", "count(distinct ip)");
    values.put("time_str", timeString(timeType));
    values.put("time_type", "'" + timeType + "'");
    values.put(layout.groupColumn(), "'" + grouping.code() + "'");
    return "SELECT %s FROM %s d WHERE %s AND %s GROUP BY %s"
        .formatted(
            columns.stream()
                .map(column -> values.getOrDefault(column, "'-1'") + " AS " + column)
                .collect(joining(", ")),
            detailTable,
            filter,
            dimensionValues(grouping.dimension()),
            keys.stream().map(key -> "d." + key).collect(joining(", ")));
  }

  private String timeString(int timeType) {
    return switch (timeType) {
      case 1 -> "concat(yearinfo, '-', monthinfo, '-', dayinfo, ' ', hourinfo)";
      case 2 -> "concat(yearinfo, '-', monthinfo, '-', dayinfo)";
      case 3 -> "concat(yearinfo, '-', monthinfo)";
      case 4 ->
          "concat(yearinfo, '" + (layout == Layout.QUARTERLY ? "_" : "-Q") + "', quarterinfo)";
      default -> "yearinfo";
    };
  }

  private String dimensionValues(String dimension) {
    if (layout == Layout.QUARTERLY) {
      return "1 = 1";
    }
    return switch (dimension) {
      case "area" -> "instr(d.area, '中国') > 0";
      case "seo_source", "from_url" -> "d." + dimension + " <> ''";
      default -> "1 = 1";
    };
  }
}
