package io.footfall.transforms.read;

import static java.util.stream.Collectors.joining;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Operator;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows and columns of a table or query, of any size, with the column types that the server reports.
 *
 * <pre>{@code
 * JdbcScan paid = JdbcScan.ofTable(shop, "orders").where("status = 'paid'");
 * paid.split(4, "id").getFirst().read(zone, (block, zeroDates) -> write(block));
 * }</pre>
 *
 * @param name identifies the table or query in messages
 * @param rows the source and the condition, with no result columns
 * @param allColumns every column of the source
 * @param columns the columns to read
 * @param keyFilter if not null, a further condition that is evaluated in batches
 */
public record JdbcScan(
    Database database,
    String name,
    Select rows,
    List<SqlColumn> allColumns,
    List<SqlColumn> columns,
    List<Expression> order,
    @Nullable KeyFilter keyFilter)
    implements Serializable {

  /** Sqoop's placeholder for a split's condition in a query. */
  public static final String CONDITIONS_PLACEHOLDER = "$CONDITIONS";

  record KeyFilter(SqlColumn column, TextColumn values) implements Serializable {}

  /** As in {@code SELECT *}, an invisible column is read only if it is selected by name. */
  public static JdbcScan ofTable(Database database, String table) {
    Select rows = Select.from(table);
    return database.call(session -> {
      List<SqlColumn> visible = session.describe(rows.select(Operator.ALL_COLUMNS.apply()));
      List<String> names =
          SqlTable.find(session, table).stream()
              .flatMap(found -> found.columns().values().stream())
              .map(SqlColumn::name)
              .toList();
      List<SqlColumn> all =
          names.size() > visible.size()
              ? session.describe(rows.select(Expressions.columns(names)))
              : visible;
      return new JdbcScan(database, table, rows, all, visible, List.of(), null);
    });
  }

  /**
   * Scans the result of {@code query}, which is in the server's dialect. Splits filter that result,
   * so that an OR or a GROUP BY duplicates no row; {@link #CONDITIONS_PLACEHOLDER} is always true.
   */
  public static JdbcScan ofQuery(Database database, String query) {
    String alwaysTrue = database.dialect().getRenderer().render(Expressions.TRUE);
    Select rows =
        Select.from(
            new Relation.UserQuery(
                query.replace(CONDITIONS_PLACEHOLDER, alwaysTrue).replaceFirst(";\\s*$", "")));
    List<SqlColumn> all =
        database.call(session -> session.describe(rows.select(Operator.ALL_COLUMNS.apply())));
    return new JdbcScan(database, "the query", rows, all, all, List.of(), null);
  }

  /** Finds a column by its name in the database or in Hive. */
  public Optional<SqlColumn> find(String columnName) {
    return allColumns.stream()
        .filter(column -> column.name().equalsIgnoreCase(columnName))
        .findFirst()
        .or(() ->
            allColumns.stream().filter(column -> column.hiveName().equals(columnName)).findFirst());
  }

  public SqlColumn column(String columnName) {
    return find(columnName)
        .orElseThrow(() ->
            ErrorCode.COLUMN_NOT_FOUND.toException(
                "In %s, %s has no column %s. Its columns are: %s.",
                database,
                name,
                columnName,
                allColumns.stream().map(SqlColumn::name).collect(joining(", "))));
  }

  /** The columns in Hive. Throws for an unsupported type, or for names that collide in Hive. */
  public List<Field> fields() {
    Set<String> names = new HashSet<>();
    for (SqlColumn column : columns) {
      if (!names.add(column.hiveName())) {
        throw FootfallException.refused(
            "Two columns of %s would both be called %s. Omit one, or rename it.",
            name, column.hiveName());
      }
    }
    return columns.stream().map(SqlColumn::toField).toList();
  }

  /** The columns in delimited text, where only text columns have the NULL marker of strings. */
  public List<Field> fieldsOfLines() {
    List<Field> fields = new ArrayList<>(fields());
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).type().isString() && !columns.get(i).type().isText()) {
        fields.set(i, new Field(fields.get(i).name(), Field.Type.NON_STRING, ""));
      }
    }
    return fields;
  }

  /** Reads only {@code names}, in that order. An empty list keeps the current columns. */
  public JdbcScan selectColumns(List<String> names) {
    List<SqlColumn> selected =
        names.isEmpty() ? columns : names.stream().map(this::column).toList();
    return new JdbcScan(database, name, rows, allColumns, selected, order, keyFilter);
  }

  /** Adds a condition in the server's dialect. */
  public JdbcScan where(String sql) {
    return where(Expressions.userSql(sql));
  }

  public JdbcScan where(Expression condition) {
    return new JdbcScan(
        database, name, rows.where(condition), allColumns, columns, order, keyFilter);
  }

  public JdbcScan orderBy(List<String> names) {
    List<Expression> keys =
        names.stream().map(key -> Expressions.column(column(key).name())).toList();
    return new JdbcScan(database, name, rows, allColumns, columns, keys, keyFilter);
  }

  /** Reads only the rows that have one of the non-NULL {@code values} in a selected column. */
  public JdbcScan withKeys(String columnName, TextColumn values) {
    return new JdbcScan(
        database,
        name,
        rows,
        allColumns,
        columns,
        order,
        new KeyFilter(column(columnName), values));
  }

  public boolean hasRows() {
    return database.call(session -> session.hasRows(rows));
  }

  /** Evaluates {@code aggregate} over the rows. Empty if it is NULL. */
  public Optional<String> aggregate(Expression aggregate) {
    return Optional.ofNullable(
        database.call(session -> session.queryRow(rows.select(aggregate))).values().getFirst());
  }

  /** Splits a table evenly by the first column of its primary key, if it has one. */
  public List<JdbcScan> split(int maxSplits) {
    return new Splitter(this, maxSplits).splitByPrimaryKey();
  }

  /** Splits the rows evenly into disjoint ranges of {@code columnName}. */
  public List<JdbcScan> split(int maxSplits, String columnName) {
    return new Splitter(this, maxSplits).splitBy(column(columnName));
  }

  /**
   * Streams the rows of one snapshot, with the column names of {@link #fields}. {@code consumer}
   * gets each block, and the number of its zero dates that became NULL.
   *
   * @param zone the time zone to convert TIMESTAMP columns to, from UTC
   * @return the server's count of the rows in the snapshot
   */
  public long read(ZoneId zone, ObjLongConsumer<Block> consumer) {
    return database.call(
        Retries.NONE, session -> new JdbcScanReader(this, session, zone).read(consumer));
  }

  ScanQuery toQuery() {
    return new ScanQuery(
        name,
        rows.select(columns.stream().map(JdbcScan::selectExactValue).toList()).orderBy(order),
        fields());
  }

  /** Uncast, a BIT would arrive as bytes, and a FLOAT rounded to six digits. */
  private static Expression selectExactValue(SqlColumn column) {
    Expression value = Expressions.column(column.name());
    return switch (column.type().kind()) {
      case BIT -> SqlFunction.BITS_TO_INTEGER.apply(value);
      case FLOAT -> SqlFunction.TO_DOUBLE.apply(value);
      default -> value;
    };
  }
}
