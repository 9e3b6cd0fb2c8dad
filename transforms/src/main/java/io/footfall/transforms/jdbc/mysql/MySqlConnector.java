package io.footfall.transforms.jdbc.mysql;

import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.JdbcStatement;
import com.mysql.cj.jdbc.MysqlDataSource;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import io.footfall.transforms.jdbc.Database;
import java.io.ByteArrayInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;

/** Opens connections on which values are transferred unchanged. */
final class MySqlConnector {
  /**
   * Overrides the server's settings, so that no value or result is truncated and an id of 0 stays
   * 0. Only the modes that change the meaning of a user's SQL are kept; generated SQL has no " or
   * ||.
   */
  private static final String SESSION_VARIABLES =
      "sql_select_limit=18446744073709551615,"
          + "sql_mode=CONCAT_WS(',', 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO',"
          + " IF(FIND_IN_SET('ANSI_QUOTES', @@sql_mode), 'ANSI_QUOTES', NULL),"
          + " IF(FIND_IN_SET('PIPES_AS_CONCAT', @@sql_mode), 'PIPES_AS_CONCAT', NULL))";

  private static final Map<String, String> DRIVER_OPTIONS =
      Map.ofEntries(
          Map.entry("characterEncoding", "UTF-8"),
          Map.entry("characterSetResults", "UTF-8"),
          Map.entry("tinyInt1isBit", "false"),
          Map.entry("useServerPrepStmts", "false"),
          Map.entry("useCursorFetch", "false"),
          Map.entry("rewriteBatchedStatements", "false"),
          // A silent reconnection would lose the transaction or the rest of a result.
          Map.entry("autoReconnect", "false"),
          Map.entry("connectTimeout", "10000"),
          // The server's write timeout, in seconds, while a slow client streams a result.
          Map.entry("netTimeoutForStreamingResults", "86400"));

  private MySqlConnector() {}

  /** Connector/J also serves MariaDB, but accepts only its own scheme. */
  static String normalizeUrl(String url) {
    return url.replaceFirst("^jdbc:mariadb:", "jdbc:mysql:");
  }

  static Connection connect(Database database, boolean bulkLoad) throws SQLException {
    String url = normalizeUrl(database.url());
    Properties options = new Properties();
    options.putAll(DRIVER_OPTIONS);
    options.setProperty("sessionVariables", getSessionVariables(url, database.inUtc()));
    options.setProperty("allowLoadLocalInfile", Boolean.toString(bulkLoad));
    options.setProperty("user", database.user());
    options.setProperty("password", database.password().resolve());
    Connection connection = new NonRegisteringDriver().connect(url, options);
    if (bulkLoad) {
      setLocalInfile(connection, new byte[0]);
    }
    return connection;
  }

  static DataSource createDataSource(Database database) {
    return new MysqlDataSource() {
      @Override
      public Connection getConnection() throws SQLException {
        return connect(database, false);
      }
    };
  }

  /** Makes the driver answer every file request with {@code content}, never with a local file. */
  static void setLocalInfile(Connection connection, byte[] content) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement
          .unwrap(JdbcStatement.class)
          .setLocalInfileInputStream(new ByteArrayInputStream(content));
    }
  }

  /** Includes the variables in {@code url}, because the driver option would replace them. */
  private static String getSessionVariables(String url, boolean inUtc) throws SQLException {
    try {
      String inUrl =
          ConnectionUrl.getConnectionUrlInstance(url, new Properties())
              .getOriginalProperties()
              .get("sessionVariables");
      return (inUrl == null ? "" : inUrl + ",")
          + (inUtc ? "time_zone='+00:00'," : "")
          + SESSION_VARIABLES;
    } catch (CJException e) {
      throw SQLExceptionsMapping.translateException(e);
    }
  }
}
