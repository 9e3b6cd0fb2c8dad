package io.footfall.transforms.count;

import static java.util.stream.Collectors.joining;

import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.count.Cube.Grouping;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/**
 * A cube's counts from DuckDB: one {@code count(distinct ...)} statement per grain and grouping.
 */
final class DuckDbCounts {
  private DuckDbCounts() {}

  /** Rows of grain, first hour, grouping, every dimension and every count, all as text. */
  static List<List<String>> of(Cube cube, Collection<Period> periods, Block rows)
      throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("SET threads = 1");
      statement.execute(
          rows.fields().stream()
              .map(f -> f.name() + " " + f.type().hiveName())
              .collect(joining(", ", "CREATE TABLE input (", ")")));
      statement.execute(
          rows.rows().stream()
              .map(DuckDbCounts::tuple)
              .collect(joining(", ", "INSERT INTO input VALUES ", "")));
      List<List<String>> counts = new ArrayList<>();
      for (Grain grain : cube.grains()) {
        for (int grouping = 0; grouping < cube.groupings().size(); grouping++) {
          try (ResultSet result = statement.executeQuery(query(cube, periods, grain, grouping))) {
            counts.addAll(TestDatabase.rowsOf(result));
          }
        }
      }
      return counts;
    }
  }

  private static String query(Cube cube, Collection<Period> periods, Grain grain, int position) {
    Grouping grouping = cube.groupings().get(position);
    Grain asked = grain == Grain.HOUR ? Grain.DAY : grain;
    List<String> select =
        new ArrayList<>(List.of("'" + grain + "'", start(cube, grain), position + "::INT"));
    cube.dimensions()
        .forEach(name -> select.add(grouping.dimensions().contains(name) ? name : "NULL"));
    cube.counted().forEach(name -> select.add("count(DISTINCT " + name + ")"));
    if (cube.countsRows()) {
      select.add("count(*)");
    }
    return "SELECT %s FROM input WHERE %s IN (%s) AND %s >= 1 GROUP BY ALL"
        .formatted(
            String.join(", ", select),
            start(cube, asked),
            periods.stream()
                .filter(p -> p.grain() == asked)
                .map(p -> p.start() + ", ")
                .collect(joining("", "", "NULL")),
            Objects.requireNonNullElse(grouping.condition(), "1"));
  }

  private static String start(Cube cube, Grain grain) {
    if (grain == Grain.SUNDAY_WEEK) {
      return "(%s - 24 * dayofweek(make_timestamp(%s * 3600000000)))"
          .formatted(start(cube, Grain.DAY), cube.hour());
    }
    return "epoch(date_trunc('%s', make_timestamp(%s * 3600000000)))::BIGINT // 3600"
        .formatted(grain, cube.hour());
  }

  private static String tuple(List<Object> row) {
    return row.stream()
        .map(v -> v instanceof String text ? "'" + text + "'" : String.valueOf(v))
        .collect(joining(", ", "(", ")"));
  }
}
