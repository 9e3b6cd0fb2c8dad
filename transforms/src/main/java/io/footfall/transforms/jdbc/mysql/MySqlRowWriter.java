package io.footfall.transforms.jdbc.mysql;

import static io.footfall.transforms.jdbc.mysql.MySqlRenderer.SQL;

import com.mysql.cj.jdbc.ClientPreparedStatement;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.ErrorClassifier;
import io.footfall.transforms.jdbc.RowWriter;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Sends the tuples of a {@link TupleEncoder} with {@code INSERT}, or with {@code LOAD DATA}, which
 * is faster and parses the same tuples.
 */
record MySqlRowWriter(String sql, boolean usesLoadData, TupleEncoder encoder) implements RowWriter {
  /**
   * Warnings about the statement, not its data: deprecated syntax and statement-based binary logs.
   */
  private static final Set<Long> IGNORED_WARNINGS = Set.of(1287L, 1592L, 1681L);

  private static final Pattern ROW_NUMBER = Pattern.compile(" at row (\\d+)");

  /** Does not use {@code INSERT IGNORE}, which would also permit truncation. */
  static RowWriter createIdempotent(String table, List<String> columns, String primaryKey) {
    return new MySqlRowWriter(
        "INSERT %s VALUES ? ON DUPLICATE KEY UPDATE %2$s = %2$s"
            .formatted(SQL.renderInto(table, columns), SQL.quoteIdentifier(primaryKey)),
        false,
        new TupleEncoder(Collections.nCopies(columns.size(), TupleEncoder.LiteralFormat.QUOTED)));
  }

  static RowWriter createBulk(Session session, String table, List<SqlColumn> columns)
      throws SQLException {
    List<String> names = columns.stream().map(SqlColumn::name).toList();
    List<TupleEncoder.LiteralFormat> formats =
        columns.stream().map(column -> TupleEncoder.LiteralFormat.forType(column.type())).toList();
    // LOAD DATA reads every field as a string.
    boolean usesLoadData =
        formats.stream().allMatch(format -> format == TupleEncoder.LiteralFormat.QUOTED)
            && session.queryRow("SELECT @@local_infile + 0").number(0) == 1;
    String sql =
        usesLoadData
            ? "LOAD DATA LOCAL INFILE 'rows' INTO TABLE %s CHARACTER SET utf8mb4 FIELDS TERMINATED BY ',' ENCLOSED BY '\\'' LINES STARTING BY '(' TERMINATED BY '),' (%s)"
                .formatted(SQL.quoteIdentifier(table), SQL.quoteIdentifiers(names))
            : "INSERT " + SQL.renderInto(table, names) + " VALUES ?";
    // Rounding is reported only as a note.
    session.execute("SET sql_notes = 1");
    return new MySqlRowWriter(sql, usesLoadData, new TupleEncoder(formats));
  }

  @Override
  public List<Chunk> encode(Block rows) {
    return encoder.encode(rows);
  }

  @Override
  public String getStatement() {
    return sql;
  }

  @Override
  public void bind(PreparedStatement statement, byte[] chunkBytes) throws SQLException {
    if (usesLoadData) {
      MySqlConnector.setLocalInfile(
          statement.getConnection(), ArrayUtils.add(chunkBytes, (byte) ','));
    } else {
      // false: the tuples are already escaped.
      statement.unwrap(ClientPreparedStatement.class).setBytes(1, chunkBytes, false);
    }
  }

  @Override
  public Optional<Rejection> write(Session session, Chunk chunk) throws SQLException {
    long insertedRows;
    try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
      bind(statement, chunk.bytes());
      insertedRows = statement.executeLargeUpdate();
    } catch (SQLException e) {
      if (session.dialect().getErrorClassifier().classify(e)
          != ErrorClassifier.Category.VALUE_OUT_OF_RANGE) {
        throw e;
      }
      return Optional.of(parseRejection(FootfallException.reason(e)));
    }
    for (Session.Row warning : session.query("SHOW WARNINGS")) {
      if (!IGNORED_WARNINGS.contains(warning.number(1))) {
        return Optional.of(parseRejection(warning.text(2)));
      }
    }
    return insertedRows == chunk.rowCount()
        ? Optional.empty()
        : Optional.of(
            new Rejection(
                "it inserted " + insertedRows + " of " + chunk.rowCount() + " rows",
                OptionalLong.empty()));
  }

  private static Rejection parseRejection(String message) {
    Matcher row = ROW_NUMBER.matcher(message);
    OptionalLong rowNumber =
        row.find() ? OptionalLong.of(Long.parseLong(row.group(1))) : OptionalLong.empty();
    return new Rejection(row.replaceFirst(""), rowNumber);
  }
}
