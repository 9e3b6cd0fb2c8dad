package io.footfall.transforms.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlStatement;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An open connection and its dialect, for statements whose results fit in memory. */
public record Session(Connection connection, JdbcDialect dialect) {

  /** One row of a result. */
  public record Row(List<@Nullable String> values) {
    /** A value, with the empty string for NULL. */
    public String text(int column) {
      return Objects.requireNonNullElse(values.get(column), "");
    }

    public List<String> texts() {
      return IntStream.range(0, values.size()).mapToObj(this::text).toList();
    }

    /** A value, with 0 for NULL. */
    public long number(int column) {
      return isNull(column) ? 0 : new BigDecimal(text(column)).longValue();
    }

    public boolean isNull(int column) {
      return values.get(column) == null;
    }
  }

  public List<Row> query(Select query) throws SQLException {
    return query(dialect.getRenderer().render(query));
  }

  /** Runs {@code sql}, which is in this session's dialect. */
  public List<Row> query(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      List<Row> rows = new ArrayList<>();
      while (results.next()) {
        List<@Nullable String> values = new ArrayList<>();
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          // Read as bytes, because the driver could reject a time or convert its zone.
          byte[] value = results.getBytes(column);
          values.add(value == null ? null : new String(value, UTF_8));
        }
        rows.add(new Row(values));
      }
      return rows;
    }
  }

  public Row queryRow(Select query) throws SQLException {
    return query(query).getFirst();
  }

  public Row queryRow(String sql) throws SQLException {
    return query(sql).getFirst();
  }

  /** The first column of a result. */
  public List<String> queryTexts(String sql) throws SQLException {
    return query(sql).stream().map(row -> row.text(0)).toList();
  }

  /** Counts {@code rows}, which must have no result columns yet. */
  public long countRows(Select rows) throws SQLException {
    return queryRow(rows.select(Expressions.ROW_COUNT)).number(0);
  }

  public boolean hasRows(Select rows) throws SQLException {
    return !query(rows.select(Expressions.number(1)).limit(1)).isEmpty();
  }

  /** The result columns of {@code query}. No row is read. */
  public List<SqlColumn> describe(Select query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(dialect.getRenderer().render(query.limit(0)))) {
      return dialect.getCatalog().describeResult(results.getMetaData());
    }
  }

  /** The server's message, if it rejects an expression in {@code query}. No row is read. */
  public Optional<String> findExpressionError(Select query) throws SQLException {
    try {
      describe(query);
      return Optional.empty();
    } catch (SQLException e) {
      if (dialect.getErrorClassifier().classify(e) != ErrorClassifier.Category.INVALID_EXPRESSION) {
        throw e;
      }
      return Optional.of(FootfallException.reason(e));
    }
  }

  /** Starts a read-only transaction that sees every table as of this moment. */
  public void startSnapshot() throws SQLException {
    dialect.getResultStreamer().startSnapshot(this);
  }

  /** Returns the number of changed rows. */
  public long execute(SqlStatement statement) throws SQLException {
    return execute(dialect.getRenderer().render(statement));
  }

  /** Runs {@code sql}, which is in this session's dialect. Returns the number of changed rows. */
  public long execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeLargeUpdate(sql);
    }
  }
}
