package io.footfall.transforms.jdbc;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.failure.ErrorCode;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A table or view, as the server's catalog describes it.
 *
 * @param product the {@link JdbcDialect#getName} of its server
 * @param engine the storage engine; empty for a view
 * @param estimatedRows may be very inaccurate, so only performance may depend on it
 * @param columns by lower-case name
 */
public record SqlTable(
    String product,
    String name,
    String engine,
    boolean transactional,
    String comment,
    long estimatedRows,
    Map<String, SqlColumn> columns) {

  /** The tables and views of the session's database. */
  public static List<String> names(Session session) throws SQLException {
    return session.dialect().getCatalog().listTables(session);
  }

  public static Optional<SqlTable> find(Session session, String name) throws SQLException {
    return session.dialect().getCatalog().findTable(session, name);
  }

  /** The first column of each index of {@code table}, by index name. */
  public static Map<String, String> leadingColumns(Session session, String table)
      throws SQLException {
    return session.dialect().getCatalog().listLeadingColumns(session, table);
  }

  public SqlColumn column(String column) {
    require(List.of(column));
    return requireNonNull(columns.get(column.toLowerCase(Locale.ROOT)));
  }

  /** This table with only the columns {@code names}, which are in lower case. */
  public SqlTable selectColumns(Collection<String> names) {
    Map<String, SqlColumn> selected = new LinkedHashMap<>();
    names.forEach(column -> selected.put(column, column(column)));
    return new SqlTable(product, name, engine, transactional, comment, estimatedRows, selected);
  }

  /** Throws unless this table has all of {@code requiredColumns}. */
  public void require(Collection<String> requiredColumns) {
    List<String> missing =
        requiredColumns.stream()
            .filter(column -> !columns.containsKey(column.toLowerCase(Locale.ROOT)))
            .toList();
    if (!missing.isEmpty()) {
      throw ErrorCode.COLUMN_NOT_FOUND.toException(
          "The %s has no column %s. Add the missing columns, then run again.",
          this, String.join(", ", missing));
    }
  }

  @Override
  public String toString() {
    return product + " table " + name;
  }
}
