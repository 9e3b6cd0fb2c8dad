package io.footfall.transforms.jdbc.mysql;

import static io.footfall.transforms.jdbc.mysql.MySqlRenderer.SQL;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import com.mysql.cj.jdbc.result.ResultSetInternalMethods;
import com.mysql.cj.protocol.ResultsetRows;
import com.mysql.cj.result.Row;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.jdbc.ResultStreamer;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams results through Connector/J. */
final class MySqlResultStreamer implements ResultStreamer {
  private static final int VALUES_PER_QUERY = 500;

  @Override
  public void startSnapshot(Session session) throws SQLException {
    session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    session.execute("START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT");
  }

  @Override
  public void enableStreaming(Statement statement) throws SQLException {
    statement.setFetchSize(Integer.MIN_VALUE);
  }

  @Override
  public RawRows openRawRows(ResultSet results) throws SQLException {
    return new ProtocolRows(results);
  }

  /** {@link ResultSet} takes a lock for each value, so only the first row is read through it. */
  private static final class ProtocolRows implements RawRows {
    private final ResultSet results;
    private final ResultsetRows remaining;
    private @Nullable Row current;

    ProtocolRows(ResultSet results) throws SQLException {
      this.results = results;
      this.remaining = results.unwrap(ResultSetInternalMethods.class).getRows();
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
      return current == null ? results.getBytes(column + 1) : current.getBytes(column);
    }

    @Override
    public boolean next() throws SQLException {
      try {
        current = remaining.next();
        return current != null;
      } catch (CJException e) {
        throw SQLExceptionsMapping.translateException(e);
      }
    }
  }

  @Override
  public String getDeferredQuery() {
    return "EXECUTE footfall_range";
  }

  @Override
  public void prepareDeferredQuery(Session session, Select query) throws SQLException {
    session.execute("PREPARE footfall_range FROM " + SQL.quoteText(SQL.render(query)));
  }

  @Override
  public TextColumn retainRepresentable(
      Session session, Select rows, String column, TextColumn values) throws SQLException {
    Expression charsetOfColumn =
        Expressions.userSql("CHARSET(MIN(" + SQL.quoteIdentifier(column) + "))");
    String charset =
        session.queryRow(rows.where(Expressions.FALSE).select(charsetOfColumn)).text(0);
    if (charset.equals("utf8mb4")) {
      return values;
    }
    List<String> converted = new ArrayList<>();
    for (int first = 0; first < values.size(); first += VALUES_PER_QUERY) {
      String conversions =
          IntStream.range(first, Math.min(values.size(), first + VALUES_PER_QUERY))
              .mapToObj(i ->
                  "CONVERT(%s USING %s)"
                      .formatted(SQL.quoteText(requireNonNull(values.value(i))), charset))
              .collect(joining(", "));
      converted.addAll(session.queryRow("SELECT " + conversions).texts());
    }
    return values.select(
        IntStream.range(0, values.size())
            .filter(i -> converted.get(i).equals(values.value(i)))
            .toArray());
  }
}
