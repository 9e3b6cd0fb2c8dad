package io.footfall.transforms.jdbc;

import io.footfall.transforms.sql.SqlRenderer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * Everything that is specific to one database product: SQL syntax, type names, error codes and
 * driver calls. To add a product, implement this interface and register the class in {@code
 * META-INF/services}.
 */
public interface JdbcDialect {
  /** The product name that messages use. */
  String getName();

  /** Empty unless {@code url} is a well-formed URL of this product. */
  Optional<JdbcUrl> parseUrl(String url);

  /** Whether {@code url} has a scheme of this product. */
  boolean acceptsUrl(String url);

  /** Whether {@code className} names a JDBC driver of this product. */
  boolean acceptsDriver(String className);

  /**
   * Opens a connection that neither truncates values nor limits results.
   *
   * @param bulkLoad whether {@link #createBulkWriter} will use it
   */
  Connection connect(Database database, boolean bulkLoad) throws SQLException;

  /** A source of connections as {@link #connect} opens them. */
  DataSource createDataSource(Database database);

  SqlRenderer getRenderer();

  JdbcCatalog getCatalog();

  SchemaEditor getSchemaEditor();

  ResultStreamer getResultStreamer();

  ErrorClassifier getErrorClassifier();

  /** A writer that skips each row whose {@code primaryKey} is already in {@code table}. */
  RowWriter createIdempotentWriter(String table, List<String> columns, String primaryKey);

  /** The fastest writer that the server of {@code session} permits. */
  RowWriter createBulkWriter(Session session, String table, List<SqlColumn> columns)
      throws SQLException;
}
