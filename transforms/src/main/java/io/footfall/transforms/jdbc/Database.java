package io.footfall.transforms.jdbc;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.commons.lang3.Validate;

/**
 * A database and its credentials. The URL selects the {@link JdbcDialect}.
 *
 * <pre>{@code
 * Database shop = new Database("shop", "jdbc:mysql://localhost:3306/shop", "etl",
 *     new Password.InFile("hdfs:///user/etl/shop.password"), 4);
 * }</pre>
 *
 * @param name identifies it in messages
 * @param maxConnections the maximum number of tasks that use it concurrently
 * @param inUtc whether sessions use UTC instead of the server's time zone
 */
public record Database(
    String name, String url, String user, Password password, int maxConnections, boolean inUtc)
    implements Serializable {

  public Database {
    Validate.isTrue(
        maxConnections > 0, "maxConnections is %d, but must be positive", maxConnections);
  }

  public Database(String name, String url, String user, Password password, int maxConnections) {
    this(name, url, user, password, maxConnections, true);
  }

  /** Whether {@code url} contains credentials, which would appear in logs and messages. */
  public static boolean holdsAccount(String url) {
    return url.matches("(?is).*(password\\d?=|//[^?]*@).*");
  }

  public JdbcDialect dialect() {
    return Dialects.find(url)
        .orElseThrow(() ->
            ErrorCode.INVALID_SETTING.toException(
                "The url of database %s has an unsupported scheme. Supported products: %s.",
                name, String.join(", ", Dialects.listNames())));
  }

  /** Work on one connection. */
  public interface Work<T> {
    T run(Session session) throws SQLException;
  }

  /** Runs idempotent {@code work} on a new connection, and retries transient failures. */
  public <T> T call(Work<T> work) {
    return call(Retries.LONG_BACKOFF, work);
  }

  public <T> T call(Retries retries, Work<T> work) {
    return call(retries, false, work);
  }

  private <T> T call(Retries retries, boolean bulkLoad, Work<T> work) {
    JdbcDialect dialect = dialect();
    return retrying(
        retries,
        () -> {
          try (Connection connection = dialect.connect(this, bulkLoad)) {
            return work.run(new Session(connection, dialect));
          }
        });
  }

  /** Like {@link #call}, on a connection for {@link JdbcDialect#createBulkWriter}. */
  public <T> T callWithBulkLoad(Work<T> work) {
    return call(Retries.LONG_BACKOFF, true, work);
  }

  /** Tests the connection, and returns the server's version. */
  public String probe(Retries retries) {
    return call(retries, dialect().getCatalog()::getServerVersion);
  }

  /** Runs {@code work}, such as a pipeline, and retries transient failures of this database. */
  public <T> T retrying(Retries retries, Retries.Attempt<T, SQLException> work) {
    try {
      return retries.call(this::isTransient, work);
    } catch (SQLException e) {
      throw SqlErrors.translate(this, e);
    } catch (RuntimeException e) {
      throw translate(e);
    }
  }

  /** Whether {@code failure} is a transient failure of this database. */
  public boolean isTransient(Throwable failure) {
    return SqlErrors.isTransient(this, failure);
  }

  /** Translates {@code failure} if it has a JDBC cause that is not translated yet. */
  public RuntimeException translate(RuntimeException failure) {
    Optional<SQLException> cause = FootfallException.find(failure, SQLException.class);
    return cause.isEmpty() || FootfallException.find(failure, FootfallException.class).isPresent()
        ? failure
        : SqlErrors.translate(this, cause.get());
  }

  /** For {@code JdbcIO.withDataSourceProviderFn}. */
  public SerializableFunction<Void, DataSource> dataSource() {
    return _ -> dialect().createDataSource(this);
  }

  @Override
  public String toString() {
    return "database " + name + " (" + url + ")";
  }
}
