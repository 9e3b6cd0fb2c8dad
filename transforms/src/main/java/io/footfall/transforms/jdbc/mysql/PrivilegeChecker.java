package io.footfall.transforms.jdbc.mysql;

import static io.footfall.transforms.jdbc.mysql.MySqlRenderer.SQL;

import io.footfall.transforms.jdbc.ErrorClassifier;
import io.footfall.transforms.jdbc.Session;
import java.sql.SQLException;
import java.util.List;

/**
 * Tests the privileges of an export without changing anything. Parsing grants would miss roles and
 * patterns, so the server decides: it checks a privilege before it resolves the table.
 */
final class PrivilegeChecker {
  private PrivilegeChecker() {}

  static void check(Session session, List<String> tables, String unusedName) throws SQLException {
    String unused = SQL.quoteIdentifier(unusedName);
    executeIgnoringUnknownTable(
        session, "CREATE TABLE " + unused + " LIKE " + SQL.quoteIdentifier(unusedName + "s"));
    executeIgnoringUnknownTable(session, "DROP TABLE " + unused);
    executeIgnoringUnknownTable(
        session, "INSERT INTO " + unused + " () VALUES () ON DUPLICATE KEY UPDATE a = a");
    for (String table : tables) {
      String name = SQL.quoteIdentifier(table);
      prepareStatement(session, "DELETE FROM " + name + " WHERE FALSE");
      prepareStatement(session, "SELECT * FROM " + name);
      prepareStatement(session, "INSERT INTO " + name + " () VALUES ()");
    }
  }

  private static void prepareStatement(Session session, String sql) throws SQLException {
    executeIgnoringUnknownTable(session, "PREPARE footfall_probe FROM " + SQL.quoteText(sql));
  }

  private static void executeIgnoringUnknownTable(Session session, String sql) throws SQLException {
    try {
      session.execute(sql);
    } catch (SQLException e) {
      if (session.dialect().getErrorClassifier().classify(e)
          != ErrorClassifier.Category.UNKNOWN_TABLE) {
        throw e;
      }
    }
  }
}
