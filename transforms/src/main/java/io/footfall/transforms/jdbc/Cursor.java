package io.footfall.transforms.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.sql.Select;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * The current row of a result that may not fit in memory. Values are decoded on demand.
 *
 * <pre>{@code
 * Cursor.forEach(session, buyersByCity, row -> top.offer(row.text(0), row.number(1)));
 * }</pre>
 */
public final class Cursor {
  private final ResultSet results;

  /** Consumes one row. */
  public interface RowConsumer {
    void accept(Cursor row) throws SQLException;
  }

  private Cursor(ResultSet results) {
    this.results = results;
  }

  /** {@code session} can run no other statement until this returns. */
  public static void forEach(Session session, Select query, RowConsumer consumer)
      throws SQLException {
    try (Statement statement = session.connection().createStatement()) {
      session.dialect().getResultStreamer().enableStreaming(statement);
      try (ResultSet results =
          statement.executeQuery(session.dialect().getRenderer().render(query))) {
        Cursor cursor = new Cursor(results);
        while (results.next()) {
          consumer.accept(cursor);
        }
      }
    }
  }

  public @Nullable String text(int column) throws SQLException {
    byte[] value = results.getBytes(column + 1);
    return value == null ? null : new String(value, UTF_8);
  }

  /** A value, with 0 for NULL. */
  public long number(int column) throws SQLException {
    return results.getLong(column + 1);
  }
}
