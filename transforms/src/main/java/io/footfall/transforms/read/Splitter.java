package io.footfall.transforms.read;

import static io.footfall.transforms.sql.Expressions.column;

import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.task.Spread;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Splits a {@link JdbcScan} into at most {@code maxSplits} scans of similar size. */
record Splitter(JdbcScan scan, int maxSplits) {
  /** Fewer rows do not justify a connection and a file. */
  private static final long MIN_ROWS_PER_SPLIT = 10_000;

  /** Finer ranges even out an inaccurate row estimate, and are cheap to find with an index. */
  private static final long RANGES_PER_SPLIT = 16;

  List<JdbcScan> splitByPrimaryKey() {
    Optional<String> key =
        readsTable()
            ? scan.database()
                .call(session ->
                    session.dialect().getCatalog().findLeadingKeyColumn(session, scan.name()))
            : Optional.empty();
    return key.map(name -> splitBy(scan.column(name))).orElse(List.of(scan));
  }

  List<JdbcScan> splitBy(SqlColumn key) {
    // For other types, comparison with a literal may disagree with the sort order.
    boolean isSplittable =
        switch (key.type().kind()) {
          case INTEGER, VARCHAR, DATE, DATETIME -> true;
          default -> false;
        };
    if (maxSplits == 1 || !isSplittable) {
      return List.of(scan);
    }
    List<Expression> conditions = scan.database().call(session -> planSplits(session, key));
    return conditions.size() < 2 ? List.of(scan) : conditions.stream().map(scan::where).toList();
  }

  private List<Expression> planSplits(Session session, SqlColumn key) throws SQLException {
    Optional<SqlTable> table =
        readsTable() ? SqlTable.find(session, scan.name()) : Optional.empty();
    boolean unique = table.filter(found -> found.column(key.name()).unique()).isPresent();
    long rowCount =
        unique && scan.rows().condition().equals(Expressions.TRUE)
            ? table.orElseThrow().estimatedRows()
            : 0;
    if (rowCount == 0) {
      rowCount = session.countRows(scan.rows());
    }
    int splitCount = Math.min(maxSplits, Spread.tasksFor(rowCount, MIN_ROWS_PER_SPLIT));
    if (splitCount == 1) {
      return List.of();
    }
    Relation keys = scan.rows().select(column(key.name())).as("selected_keys");
    List<Expression> ranges =
        new KeyRanges(session, List.of(keys), key.name(), key.type().isInteger())
            .planRanges(
                key.nullable(),
                unique,
                rowCount,
                rowCount / (splitCount * (unique ? RANGES_PER_SPLIT : 1)) + 1);
    return IntStream.range(0, splitCount)
        .mapToObj(split ->
            ranges.subList(
                ranges.size() * split / splitCount, ranges.size() * (split + 1) / splitCount))
        .filter(splitRanges -> !splitRanges.isEmpty())
        .map(Expressions::anyOf)
        .toList();
  }

  private boolean readsTable() {
    return scan.rows().source() instanceof Relation.Table;
  }
}
