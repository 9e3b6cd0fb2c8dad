package io.footfall.transforms.jdbc.mysql;

import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.ErrorClassifier;
import io.footfall.transforms.jdbc.JdbcCatalog;
import io.footfall.transforms.jdbc.JdbcDialect;
import io.footfall.transforms.jdbc.JdbcUrl;
import io.footfall.transforms.jdbc.ResultStreamer;
import io.footfall.transforms.jdbc.RowWriter;
import io.footfall.transforms.jdbc.SchemaEditor;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.sql.SqlRenderer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** MySQL and MariaDB. */
public final class MySqlDialect implements JdbcDialect {
  static final String NAME = "MySQL";

  private static final Pattern URL =
      Pattern.compile("jdbc:(?:mysql|mariadb)://[^/?\\s]+/?([^/?]*)/?(\\?.*)?");
  private static final Set<String> DRIVERS =
      Set.of("com.mysql.cj.jdbc.Driver", "com.mysql.jdbc.Driver", "org.mariadb.jdbc.Driver");

  @Override
  public String getName() {
    return NAME;
  }

  @Override
  public Optional<JdbcUrl> parseUrl(String url) {
    Matcher parts = URL.matcher(url);
    return parts.matches()
        ? Optional.of(new JdbcUrl(MySqlConnector.normalizeUrl(url), parts.group(1)))
        : Optional.empty();
  }

  @Override
  public boolean acceptsUrl(String url) {
    return url.startsWith("jdbc:mysql") || url.startsWith("jdbc:mariadb:");
  }

  @Override
  public boolean acceptsDriver(String className) {
    return DRIVERS.contains(className);
  }

  @Override
  public Connection connect(Database database, boolean bulkLoad) throws SQLException {
    return MySqlConnector.connect(database, bulkLoad);
  }

  @Override
  public DataSource createDataSource(Database database) {
    return MySqlConnector.createDataSource(database);
  }

  @Override
  public SqlRenderer getRenderer() {
    return MySqlRenderer.SQL;
  }

  @Override
  public JdbcCatalog getCatalog() {
    return new MySqlCatalog();
  }

  @Override
  public SchemaEditor getSchemaEditor() {
    return new MySqlSchemaEditor();
  }

  @Override
  public ResultStreamer getResultStreamer() {
    return new MySqlResultStreamer();
  }

  @Override
  public ErrorClassifier getErrorClassifier() {
    return new MySqlErrorClassifier();
  }

  @Override
  public RowWriter createIdempotentWriter(String table, List<String> columns, String primaryKey) {
    return MySqlRowWriter.createIdempotent(table, columns, primaryKey);
  }

  @Override
  public RowWriter createBulkWriter(Session session, String table, List<SqlColumn> columns)
      throws SQLException {
    return MySqlRowWriter.createBulk(session, table, columns);
  }
}
