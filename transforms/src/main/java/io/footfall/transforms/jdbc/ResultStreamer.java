package io.footfall.transforms.jdbc;

import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.sql.Select;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The part of a {@link JdbcDialect} that reads results which may not fit in memory. */
public interface ResultStreamer {
  /** The rows of a result as the server's bytes, which no driver conversion has changed. */
  interface RawRows {
    /** A value of the current row. {@code column} starts at 0. */
    byte @Nullable [] getBytes(int column) throws SQLException;

    /** Advances to the next row, and returns whether there is one. */
    boolean next() throws SQLException;
  }

  /** Starts a read-only transaction that sees every table as of this moment. */
  void startSnapshot(Session session) throws SQLException;

  /** Makes {@code statement} stream its result instead of buffering it. */
  void enableStreaming(Statement statement) throws SQLException;

  /** Reads {@code results} from its current row on, and consumes the rows that it advances to. */
  RawRows openRawRows(ResultSet results) throws SQLException;

  /** A constant statement that runs the query last given to {@link #prepareDeferredQuery}. */
  String getDeferredQuery();

  void prepareDeferredQuery(Session session, Select query) throws SQLException;

  /** The {@code values} that the character set of {@code column} in {@code rows} can represent. */
  TextColumn retainRepresentable(Session session, Select rows, String column, TextColumn values)
      throws SQLException;
}
