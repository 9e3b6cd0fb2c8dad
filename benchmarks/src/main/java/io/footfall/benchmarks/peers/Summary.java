package io.footfall.benchmarks.peers;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A DWS table and the statements that fill it, in SQL that Spark, DuckDB and Hive all accept.
 *
 * @param filter which visits it counts
 * @param dimensions in the order of their {@code group_type}; the total follows them
 * @param dimensionValues the columns between the three totals and {@code group_type}
 */
public record Summary(
    String table, String filter, List<String> dimensions, List<String> dimensionValues) {
  public static final List<Summary> BOTH =
      List.of(
          new Summary(
              "visit_dws",
              "TRUE",
              List.of("area", "seo_source", "origin_channel", "from_url"),
              List.of("area", "seo_source", "origin_channel", "hourinfo", "time_str", "from_url")),
          new Summary(
              "consult_dws",
              "msg_count >= 1",
              List.of("area", "origin_channel"),
              List.of("area", "origin_channel", "hourinfo", "time_str")));

  /** The columns of DWD that the statements read. */
  static final String INPUT =
      "sid, session_id, ip, area, seo_source, origin_channel, from_url, msg_count, "
          + String.join(", ", Grain.FIELDS);

  static final String COUNT_DISTINCT = "CAST(count(DISTINCT %s) AS INT)";
  static final String PARTITIONS = String.join(", ", Grain.PARTITIONS);
  static final List<String> TOTALS = List.of("sid_total", "sessionid_total", "ip_total");

  /** Every column, the partition columns last. */
  public List<String> columns() {
    return Stream.concat(stored().stream(), Grain.PARTITIONS.stream()).toList();
  }

  /** One {@code SELECT} for each grain and grouping. */
  List<String> selects(String detail) {
    return Stream.of(Grain.values())
        .flatMap(grain -> selects(detail, grain, "TRUE", COUNT_DISTINCT).stream())
        .toList();
  }

  /**
   * One {@code SELECT} for each grouping, over the rows that meet {@code scope}.
   *
   * @param count the pattern of an expression that counts a column's distinct values
   */
  List<String> selects(String detail, Grain grain, String scope, String count) {
    List<String> selects = new ArrayList<>();
    for (int type = 1; type <= dimensions.size() + 1; type++) {
      List<String> keys = new ArrayList<>(grain.fields());
      if (type <= dimensions.size()) {
        keys.add(dimensions.get(type - 1));
      }
      selects.add(
          "SELECT %s FROM %s WHERE %s AND %s GROUP BY %s"
              .formatted(
                  values(grain, type, keys, count),
                  detail,
                  filter,
                  scope,
                  String.join(", ", keys)));
    }
    return selects;
  }

  /** The statement that creates the Hive table. */
  String create(String database) {
    return """
    CREATE TABLE IF NOT EXISTS %s.%s (%s) PARTITIONED BY (%s)
    STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY')\
    """
        .formatted(database, table, hiveColumns(stored()), hiveColumns(Grain.PARTITIONS));
  }

  private List<String> stored() {
    return Stream.of(TOTALS, dimensionValues, List.of("group_type", "time_type"))
        .flatMap(List::stream)
        .toList();
  }

  private String values(Grain grain, int groupType, List<String> keys, String count) {
    return columns().stream()
        .map(column ->
            switch (column) {
                  case "sid_total" -> count.formatted("sid");
                  case "sessionid_total" -> count.formatted("session_id");
                  case "ip_total" -> count.formatted("ip");
                  case "time_str" -> grain.label();
                  case "group_type" -> "'" + groupType + "'";
                  case "time_type" -> "'" + grain.timeType() + "'";
                  default -> keys.contains(column) ? column : "'-1'";
                }
                + " AS "
                + column)
        .collect(joining(", "));
  }

  private static String hiveColumns(List<String> names) {
    return names.stream()
        .map(name -> name + (TOTALS.contains(name) ? " INT" : " STRING"))
        .collect(joining(", "));
  }
}
