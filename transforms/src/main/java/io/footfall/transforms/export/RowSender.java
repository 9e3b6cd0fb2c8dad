package io.footfall.transforms.export;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.RowWriter;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.SqlType;
import io.footfall.transforms.task.UserThreads;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Inserts blocks into a table on a background thread, while the caller reads the next block. Fails
 * on any value that the server cannot store unchanged.
 */
final class RowSender implements AutoCloseable {
  private final Session session;
  private final SqlTable target;
  private final List<SqlColumn> columns;
  private final RowWriter writer;
  private CompletableFuture<?> pending = CompletableFuture.completedFuture(null);

  /** Inserts into {@code table}, which is {@code target} or a temporary copy of its columns. */
  RowSender(Session session, String table, SqlTable target, List<SqlColumn> resultColumns)
      throws SQLException {
    this.session = session;
    this.target = target;
    // The catalog has declared scales. For a type that it does not know, the driver's type applies.
    this.columns =
        resultColumns.stream()
            .map(column ->
                target.column(column.name()).type().kind() == SqlType.Kind.OTHER
                    ? column
                    : target.column(column.name()))
            .toList();
    this.writer = session.dialect().createBulkWriter(session, table, columns);
  }

  /**
   * {@code block} has Hive column names, and starts at row index {@code rowOffset} of {@code file}.
   */
  void send(Block block, String file, long rowOffset) {
    Block rows = Block.ofSize(block.size());
    for (SqlColumn column : columns) {
      rows =
          rows.with(
              column.hiveName(),
              new ValueConverter(target, column).convert(block.column(column.hiveName())));
    }
    List<RowWriter.Chunk> chunks = writer.encode(rows);
    pending.join();
    pending =
        UserThreads.run(
            "row-sender",
            () -> chunks.forEach(chunk -> writeChunk(chunk, file, rowOffset + chunk.firstRow())));
  }

  /** Waits until the server has every row. */
  void flush() {
    pending.join();
  }

  private void writeChunk(RowWriter.Chunk chunk, String file, long rowOffset) {
    try {
      Optional<RowWriter.Rejection> rejection = writer.write(session, chunk);
      if (rejection.isPresent()) {
        OptionalLong rowNumber = rejection.get().rowNumber();
        throw FootfallException.refused(
            "The %s rejected %s of %s: %s. The table is unchanged.",
            target,
            rowNumber.isPresent() ? "row " + (rowOffset + rowNumber.getAsLong()) : "a row",
            file,
            rejection.get().reason());
      }
    } catch (SQLException e) {
      throw new CompletionException(e);
    }
  }

  @Override
  public void close() {
    pending.exceptionally(_ -> null).join();
  }
}
