package io.footfall.transforms.read;

import static io.footfall.transforms.sql.Expressions.binary;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.text;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.KeySet;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.format.RowSink;
import io.footfall.transforms.jdbc.JdbcDialect;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlType;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.time.WallTimes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads a {@link JdbcScan} and counts its rows, in one snapshot. */
record JdbcScanReader(JdbcScan scan, Session session, ZoneId zone) {
  /** Optimizers may turn a list of 1,000 values into a table, and then ignore the index. */
  private static final int KEYS_PER_QUERY = 500;

  long read(ObjLongConsumer<Block> consumer) throws SQLException {
    session.startSnapshot();
    JdbcScan.KeyFilter filter = scan.keyFilter();
    return filter == null ? readAndCount(scan, consumer) : readByKeys(filter, consumer);
  }

  /** Under a collation, keys of two batches may match the same rows. Those are emitted once. */
  private long readByKeys(JdbcScan.KeyFilter filter, ObjLongConsumer<Block> consumer)
      throws SQLException {
    SqlColumn key = filter.column();
    // The server would reject a comparison with text that the column cannot represent.
    TextColumn values =
        key.type().isText()
            ? session
                .dialect()
                .getResultStreamer()
                .retainRepresentable(session, scan.rows(), key.name(), filter.values())
            : filter.values();
    KeySet emittedKeys = new KeySet();
    long rowCount = 0;
    for (int first = 0; first < values.size(); first += KEYS_PER_QUERY) {
      List<Expression> literals =
          IntStream.range(first, Math.min(values.size(), first + KEYS_PER_QUERY))
              .mapToObj(row -> toLiteral(key.type(), values.dictionary(), values.codes()[row]))
              .toList();
      KeySet batchKeys = new KeySet();
      long[] duplicateCount = {0};
      long batchRowCount =
          readAndCount(
              scan.where(column(key.name()).in(literals)),
              (block, zeroDates) -> {
                Block newRows = emittedKeys.without(block, key.hiveName());
                duplicateCount[0] += block.size() - newRows.size();
                batchKeys.addAll(newRows.column(key.hiveName()));
                consumer.accept(newRows, zeroDates);
              });
      rowCount += batchRowCount - duplicateCount[0];
      emittedKeys.addAll(batchKeys);
    }
    return rowCount;
  }

  /** A literal of another type would make the server convert the column, and ignore its index. */
  private static Expression toLiteral(SqlType type, Dictionary values, int code) {
    if (type.isBinary()) {
      return binary(values.copy(code));
    }
    String value = values.string(code);
    if (!type.isExactNumber()) {
      return text(value);
    }
    return NumberUtils.isParsable(value) ? number(value) : Expressions.NULL;
  }

  private long readAndCount(JdbcScan batch, ObjLongConsumer<Block> consumer) throws SQLException {
    ScanQuery query = batch.toQuery();
    JdbcDialect dialect = session.dialect();
    ResultDecoder decoder = new ResultDecoder(dialect, query, zone);
    try (Statement statement = session.connection().createStatement()) {
      dialect.getResultStreamer().enableStreaming(statement);
      ResultSet results = statement.executeQuery(dialect.getRenderer().render(query.select()));
      while (results.next()) {
        emitNormalized(
            decoder.decodeBlock(results, RowSink.ROWS_PER_BLOCK, RowSink.BYTES_PER_BLOCK),
            consumer);
      }
    }
    return session.countRows(batch.rows());
  }

  private void emitNormalized(Block decoded, ObjLongConsumer<Block> consumer) {
    Block block = decoded;
    long zeroDates = 0;
    for (SqlColumn column : scan.columns()) {
      Column received = decoded.column(column.hiveName());
      Column normalized = normalize(column.type(), received);
      if (!normalized.equals(received)) {
        zeroDates += block.rowsWhere(row -> normalized.isNull(row) && !received.isNull(row)).length;
        block = block.with(column.hiveName(), normalized);
      }
    }
    consumer.accept(block, zeroDates);
  }

  /**
   * Zero dates become NULL, and a FLOAT, which was selected as a double, gets its shortest text.
   */
  private static Column normalize(SqlType type, Column values) {
    return switch (type.kind()) {
      case DATE, DATETIME, TIMESTAMP -> WallTimes.normalize((TextColumn) values);
      case FLOAT ->
          ((TextColumn) values)
              .mapStrings(value -> Float.toString((float) Double.parseDouble(value)));
      default -> values;
    };
  }
}
