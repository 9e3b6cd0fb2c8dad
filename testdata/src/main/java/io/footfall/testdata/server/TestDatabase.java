package io.footfall.testdata.server;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A database of a {@link SqlServer}, and the account to use it with. */
public record TestDatabase(int port, String name, String user, String password) {
  /** The URL as a user would write it, without driver options. */
  public String url() {
    return "jdbc:mysql://127.0.0.1:" + port + "/" + name;
  }

  /** Connects, with driver options such as {@code allowLoadLocalInfile=true}. */
  public Connection connect(String... driverOptions) throws SQLException {
    return DriverManager.getConnection(
        url() + "?" + String.join("&", driverOptions), user, password);
  }

  /** Runs the statements in order on one connection, so a {@code SET} holds for those after it. */
  public void execute(String... sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (String each : sql) {
        statement.execute(each);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Inserts rows byte for byte. Zero dates are allowed, and a value that doesn't fit is not. */
  public void insert(String table, List<String> columns, List<List<@Nullable String>> rows) {
    String sql =
        "INSERT INTO `%s` (`%s`) VALUES (?%s)"
            .formatted(table, String.join("`, `", columns), ", ?".repeat(columns.size() - 1));
    try (Connection connection =
            connect(
                "rewriteBatchedStatements=true",
                "sessionVariables=sql_mode=STRICT_ALL_TABLES",
                "jdbcCompliantTruncation=false");
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (List<@Nullable String> row : rows) {
        for (int column = 0; column < row.size(); column++) {
          statement.setString(column + 1, row.get(column));
        }
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** The rows of a query, each value as text. */
  public List<List<@Nullable String>> query(String sql) {
    try (Connection connection = connect("tinyInt1isBit=false", "yearIsDateType=false");
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      return rowsOf(result);
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** The remaining rows of {@code result}, each value as text. */
  public static List<List<@Nullable String>> rowsOf(ResultSet result) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    List<List<@Nullable String>> rows = new ArrayList<>();
    while (result.next()) {
      List<@Nullable String> row = new ArrayList<>(width);
      for (int column = 1; column <= width; column++) {
        row.add(result.getString(column));
      }
      rows.add(row);
    }
    return rows;
  }

  /** Leaves the password out, since tests search their output for it. */
  @Override
  public String toString() {
    return user + " at " + url();
  }
}
