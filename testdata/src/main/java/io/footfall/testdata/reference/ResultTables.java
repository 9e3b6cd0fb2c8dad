package io.footfall.testdata.reference;

import io.footfall.testdata.server.TestDatabase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of both result tables, in the {@link Layout}'s column order. They are kept sorted, so
 * that equal contents are equal values.
 *
 * <pre>{@code
 * assertThat(ResultTables.read(bi, QUARTERLY).differencesFrom(ReferenceCounts.of(visits))).isEmpty();
 * }</pre>
 */
public record ResultTables(
    List<List<@Nullable String>> visits, List<List<@Nullable String>> consults) {
  private static final int DIFFERENCES_SHOWN = 20;
  private static final Comparator<@Nullable String> VALUES =
      Comparator.nullsFirst(Comparator.<String>naturalOrder());

  public ResultTables {
    visits = visits.stream().sorted(ResultTables::compare).toList();
    consults = consults.stream().sorted(ResultTables::compare).toList();
  }

  public static ResultTables read(TestDatabase database, Layout layout) {
    return new ResultTables(
        database.query(select(layout.visitColumns(), layout.visitTable())),
        database.query(select(layout.consultColumns(), layout.consultTable())));
  }

  /** The first few rows that are missing or unexpected: easier to read than two whole tables. */
  public List<String> differencesFrom(ResultTables expected) {
    List<String> differences = new ArrayList<>(differences("visits", visits, expected.visits));
    differences.addAll(differences("consults", consults, expected.consults));
    return differences;
  }

  private static List<String> differences(
      String table, List<List<@Nullable String>> actual, List<List<@Nullable String>> expected) {
    Map<List<@Nullable String>, Integer> unexpected = new LinkedHashMap<>();
    actual.forEach(row -> unexpected.merge(row, 1, Integer::sum));
    expected.forEach(row -> unexpected.merge(row, -1, Integer::sum));
    return unexpected.entrySet().stream()
        .filter(row -> row.getValue() != 0)
        .limit(DIFFERENCES_SHOWN)
        .map(row -> table + (row.getValue() > 0 ? " has unexpected " : " lacks ") + row.getKey())
        .toList();
  }

  private static String select(List<String> columns, String table) {
    return "SELECT " + String.join(", ", columns) + " FROM " + table;
  }

  private static int compare(List<@Nullable String> left, List<@Nullable String> right) {
    for (int column = 0; column < Math.min(left.size(), right.size()); column++) {
      int order = VALUES.compare(left.get(column), right.get(column));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }
}
