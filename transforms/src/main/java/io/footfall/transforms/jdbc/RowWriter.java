package io.footfall.transforms.jdbc;

import io.footfall.transforms.block.Block;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Inserts blocks into one table, many rows for each statement. Binding single values would cost the
 * driver more than inserting them costs the server.
 */
public interface RowWriter extends Serializable {
  /** The encoded rows of one statement. {@code firstRow} is an index in their block. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Chunk(int firstRow, int rowCount, byte[] bytes) {}

  /**
   * Why the server did not store a chunk unchanged.
   *
   * @param rowNumber within the chunk, from 1, if the server reported it
   */
  record Rejection(String reason, OptionalLong rowNumber) {}

  /** Encodes {@code rows}, whose columns are in the order of this writer's. */
  List<Chunk> encode(Block rows);

  /** The statement that inserts one chunk, after {@link #bind}. */
  String getStatement();

  void bind(PreparedStatement statement, byte[] chunkBytes) throws SQLException;

  /** Runs the statement for {@code chunk}. After a rejection, the caller must roll back. */
  Optional<Rejection> write(Session session, Chunk chunk) throws SQLException;
}
