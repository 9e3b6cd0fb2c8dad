package io.footfall.pipeline.visits;

import static io.footfall.transforms.sql.Expressions.column;
import static java.util.Objects.requireNonNull;

import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.time.Grain;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One of the two result tables in the target database, for queries.
 *
 * @param codes the code of each dimension in the grouping column
 */
public record ResultRows(String table, String groupColumn, Map<String, String> codes) {
  /** The dimension name of the totals. */
  public static final String TOTAL = "";

  /** In the order of their {@code time_type}, which starts at 1. */
  public static final List<Grain> GRAINS = Layout.GRAINS;

  public static ResultRows visits(Layout layout) {
    return of(CountTable.of("", layout).getFirst());
  }

  public static ResultRows consultations(Layout layout) {
    return of(CountTable.of("", layout).get(1));
  }

  private static ResultRows of(CountTable table) {
    Map<String, String> codes = new TreeMap<>();
    table
        .groupings()
        .forEach((code, grouping) -> codes.put(String.join("", grouping.dimensions()), code));
    return new ResultRows(table.mysqlName(), table.layout().groupColumn, codes);
  }

  /** Selects the rows that are grouped by {@code dimension}, in the table under {@code alias}. */
  public Expression isGroupedBy(String alias, String dimension) {
    return column(alias, groupColumn).eq(requireNonNull(codes.get(dimension)));
  }

  Expression matches(String alias, Grain grain, String dimension) {
    return column(alias, "time_type").eq(Layout.timeType(grain)).and(isGroupedBy(alias, dimension));
  }
}
