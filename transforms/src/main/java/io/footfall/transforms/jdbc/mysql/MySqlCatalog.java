package io.footfall.transforms.jdbc.mysql;

import static io.footfall.transforms.jdbc.mysql.MySqlRenderer.SQL;
import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.jdbc.JdbcCatalog;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.SqlType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads {@code information_schema}. */
final class MySqlCatalog implements JdbcCatalog {
  static final String PRIMARY_INDEX = "PRIMARY";

  /** Selects the rows about {@code table} in an {@code information_schema} table. */
  static String whereTable(String table) {
    return " WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = " + SQL.quoteText(table);
  }

  @Override
  public String getServerVersion(Session session) throws SQLException {
    return session.queryRow("SELECT VERSION()").text(0);
  }

  @Override
  public List<String> listDatabases(Session session) throws SQLException {
    return session.queryTexts("SHOW DATABASES");
  }

  @Override
  public List<String> listTables(Session session) throws SQLException {
    return session.queryTexts("SHOW TABLES");
  }

  @Override
  public Optional<SqlTable> findTable(Session session, String name) throws SQLException {
    List<Session.Row> tables =
        session.query(
            "SELECT ENGINE, TRANSACTIONS, TABLE_COMMENT, TABLE_ROWS FROM information_schema.TABLES"
                + " LEFT JOIN information_schema.ENGINES USING (ENGINE)"
                + whereTable(name));
    if (tables.isEmpty()) {
      return Optional.empty();
    }
    Session.Row table = tables.getFirst();
    return Optional.of(
        new SqlTable(
            MySqlDialect.NAME,
            name,
            table.text(0),
            table.text(1).equals("YES"),
            table.text(2),
            table.number(3),
            listColumns(session, name)));
  }

  private static Map<String, SqlColumn> listColumns(Session session, String table)
      throws SQLException {
    List<Session.Row> rows =
        session.query(
            "SELECT COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, IS_NULLABLE, COLUMN_KEY, COLUMN_DEFAULT,"
                + " EXTRA, CHARACTER_SET_NAME, CHARACTER_MAXIMUM_LENGTH, CHARACTER_OCTET_LENGTH"
                + " FROM information_schema.COLUMNS"
                + whereTable(table)
                + " ORDER BY ORDINAL_POSITION");
    boolean hasSingleColumnKey =
        rows.stream().filter(row -> row.text(4).equals("PRI")).count() == 1;
    Map<String, SqlColumn> columns = new LinkedHashMap<>();
    for (Session.Row row : rows) {
      SqlType type =
          MySqlTypes.parseCatalogType(
              row.text(1), row.text(2), row.text(7), row.number(8), row.number(9));
      boolean nullable = row.text(3).equals("YES");
      boolean unique =
          row.text(4).equals("UNI") || (hasSingleColumnKey && row.text(4).equals("PRI"));
      boolean required = !nullable && row.isNull(5) && row.text(6).isEmpty();
      columns.put(
          row.text(0).toLowerCase(Locale.ROOT),
          new SqlColumn(row.text(0), type, nullable, unique, required));
    }
    return columns;
  }

  @Override
  public Optional<String> findLeadingKeyColumn(Session session, String table) throws SQLException {
    return Optional.ofNullable(listLeadingColumns(session, table).get(PRIMARY_INDEX));
  }

  @Override
  public Map<String, String> listLeadingColumns(Session session, String table) throws SQLException {
    return session
        .query(
            "SELECT INDEX_NAME, COLUMN_NAME FROM information_schema.STATISTICS"
                + whereTable(table)
                + " AND SEQ_IN_INDEX = 1")
        .stream()
        .collect(toMap(row -> row.text(0), row -> row.text(1)));
  }

  @Override
  public List<SqlColumn> describeResult(ResultSetMetaData metadata) throws SQLException {
    List<SqlColumn> columns = new ArrayList<>();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      SqlType type =
          MySqlTypes.parseResultType(
              metadata.getColumnTypeName(i), metadata.getPrecision(i), metadata.getScale(i));
      boolean nullable = metadata.isNullable(i) != ResultSetMetaData.columnNoNulls;
      columns.add(new SqlColumn(metadata.getColumnLabel(i), type, nullable, false, false));
    }
    return columns;
  }

  @Override
  public void checkWritePrivileges(Session session, List<String> tables, String unusedName)
      throws SQLException {
    PrivilegeChecker.check(session, tables, unusedName);
  }
}
