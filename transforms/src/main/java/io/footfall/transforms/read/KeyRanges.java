package io.footfall.transforms.read;

import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.max;
import static io.footfall.transforms.sql.Expressions.min;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.text;

import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Operator;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.task.Spread;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * Splits one or more tables into the same ranges of a key, each of bounded size for any key
 * distribution. The last range ends at the current maximum key, so rows that are added to several
 * tables during the read are excluded from all of them.
 *
 * <pre>{@code
 * List<Expression> conditions = KeyRanges.planConditions(session, List.of(chats, texts), "id");
 * }</pre>
 */
public final class KeyRanges {
  private static final long BYTES_PER_RANGE = 48 << 20;
  private static final long MAX_ROWS_PER_RANGE = 100_000;
  private static final int SAMPLED_ROWS = 200;

  private final Session session;
  private final List<Relation> sources;
  private final Expression key;
  private final boolean isIntegerKey;

  KeyRanges(Session session, List<Relation> sources, String key, boolean isIntegerKey) {
    this.session = session;
    this.sources = sources;
    this.key = column(key);
    this.isIntegerKey = isIntegerKey;
  }

  /**
   * How many rows of all {@code tables} fit in a task, estimated from their first and last rows.
   */
  public static long rowsThatFit(Session session, List<SqlTable> tables, String key)
      throws SQLException {
    long rowBytes = 1;
    for (SqlTable table : tables) {
      Expression length =
          Operator.ADD.apply(
              table.columns().keySet().stream()
                  .map(name -> SqlFunction.BYTE_LENGTH.apply(column(name)).orElse(number(0)))
                  .toList());
      Select sample = Select.from(table.name()).select(length.as("row_bytes")).limit(SAMPLED_ROWS);
      Relation samples =
          new Relation.Union(
              List.of(
                  sample.orderBy(column(key)),
                  sample.orderBy(Operator.DESCENDING.apply(column(key)))),
              "samples");
      rowBytes +=
          session
              .queryRow(Select.from(samples).select(Operator.AVERAGE.apply(column("row_bytes"))))
              .number(0);
    }
    return Math.clamp(BYTES_PER_RANGE / rowBytes, 1, MAX_ROWS_PER_RANGE);
  }

  /** Conditions that together select every row once, each at most {@link #rowsThatFit} rows. */
  public static List<Expression> planConditions(Session session, List<SqlTable> tables, String key)
      throws SQLException {
    return planConditions(session, tables, key, rowsThatFit(session, tables, key));
  }

  private static List<Expression> planConditions(
      Session session, List<SqlTable> tables, String key, long rowsPerRange) throws SQLException {
    List<SqlColumn> keys = tables.stream().map(table -> table.column(key)).toList();
    List<Relation> sources =
        tables.stream().<Relation>map(table -> Relation.table(table.name())).toList();
    return new KeyRanges(
            session, sources, key, keys.stream().allMatch(column -> column.type().isInteger()))
        .planRanges(
            keys.stream().anyMatch(SqlColumn::nullable),
            keys.stream().allMatch(SqlColumn::unique),
            tables.stream().mapToLong(SqlTable::estimatedRows).max().orElse(0),
            rowsPerRange);
  }

  /**
   * The conditions for ranges of {@code rowsPerRange} rows as text, for use in the caller's own
   * SQL.
   */
  public static List<String> plan(
      Session session, List<SqlTable> tables, String key, long rowsPerRange) throws SQLException {
    if (rowsPerRange < 1) {
      throw new IllegalArgumentException("rowsPerRange must be at least 1, but is " + rowsPerRange);
    }
    return planConditions(session, tables, key, rowsPerRange).stream()
        .map(session.dialect().getRenderer()::render)
        .toList();
  }

  List<Expression> planRanges(
      boolean nullable, boolean unique, long estimatedRows, long rowsPerRange) throws SQLException {
    List<Expression> conditions = new ArrayList<>();
    if (nullable) {
      conditions.add(key.isNull());
    }
    double maxDenseSpan = unique ? Math.max(4.0 * estimatedRows, 16.0 * rowsPerRange) : 0;
    Expression lowerBound = key.isNotNull();
    for (String end : findRangeEnds(maxDenseSpan, rowsPerRange)) {
      conditions.add(lowerBound.and(key.le(toLiteral(end))));
      lowerBound = key.gt(toLiteral(end));
    }
    return conditions;
  }

  private List<String> findRangeEnds(double maxDenseSpan, long rowsPerRange) throws SQLException {
    Session.Row bounds =
        session.queryRow(
            unionSources(source -> source.select(min(key).as("min_key"), max(key).as("max_key")))
                .select(min(column("min_key")), max(column("max_key"))));
    if (bounds.isNull(0)) {
      return List.of();
    }
    String maxKey = bounds.text(1);
    if (isIntegerKey) {
      BigInteger minKey = new BigInteger(bounds.text(0));
      double span = new BigInteger(maxKey).subtract(minKey).doubleValue() + 1;
      if (span <= maxDenseSpan) {
        return divideSpan(minKey, (long) span, rowsPerRange);
      }
    }
    return scanIndex(maxKey, rowsPerRange);
  }

  /** Dense unique keys need no index scan, because a span of n keys has at most n rows. */
  private static List<String> divideSpan(BigInteger minKey, long span, long rowsPerRange) {
    int rangeCount = Spread.tasksFor(span, rowsPerRange);
    return LongStream.rangeClosed(1, rangeCount)
        .mapToObj(range -> minKey.add(BigInteger.valueOf(span * range / rangeCount - 1)).toString())
        .toList();
  }

  /** The server compares the keys, so text keys are split in the order of their collation. */
  private List<String> scanIndex(String maxKey, long rowsPerRange) throws SQLException {
    List<String> ends = new ArrayList<>();
    while (true) {
      Expression remaining =
          (ends.isEmpty() ? key.isNotNull() : key.gt(toLiteral(ends.getLast())))
              .and(key.lt(toLiteral(maxKey)));
      Session.Row end =
          session.queryRow(
              unionSources(source ->
                      source
                          .select(key.as("end_key"))
                          .where(remaining)
                          .orderBy(key)
                          .limit(1, rowsPerRange - 1))
                  .select(min(column("end_key"))));
      if (end.isNull(0)) {
        ends.add(maxKey);
        return ends;
      }
      ends.add(end.text(0));
    }
  }

  private Select unionSources(UnaryOperator<Select> branch) {
    return Select.from(
        new Relation.Union(sources.stream().map(Select::from).map(branch).toList(), "each_table"));
  }

  private Expression toLiteral(String value) {
    return isIntegerKey ? number(value) : text(value);
  }
}
