package io.footfall.testdata.applogs;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The flattening of app logs, written for Spark SQL. */
public final class FlatteningSql {
  private static final List<String> KEYS =
      List.of("mid uid vc vn l sr os ar md ba sv g hw t nw ln la".split(" "));

  public static final List<String> COLUMNS =
      List.of(
          ("mid_id user_id version_code version_name lang source os area model brand sdk_version gmail height_width"
                  + " app_time network lng lat event_name event_json server_time")
              .split(" "));

  private FlatteningSql() {}

  /** The rows of DWD, from a table with ODS's one column. Each line is parsed once. */
  public static String from(String lines) {
    String common = KEYS.stream().map(key -> key + " string").collect(joining(", "));
    String values =
        KEYS.stream()
            .map(key -> "coalesce(j.cm.%1$s, j.%1$s, '')".formatted(key))
            .collect(joining(", "));
    return """
    SELECT %s, get_json_object(event, '$.en'), event, if(flat, '', left(line, 13))
    FROM (SELECT line, flat, from_json(if(flat, line, substr(line, 15)), 'cm struct<%s>, et array<string>, %2$s') AS j
          FROM (SELECT line, startswith(line, '{') AS flat FROM %s))
    LATERAL VIEW explode(if(flat, array(line), j.et)) AS event
    """
        .formatted(values, common, lines);
  }
}
