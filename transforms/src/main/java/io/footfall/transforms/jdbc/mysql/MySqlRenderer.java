package io.footfall.transforms.jdbc.mysql;

import static java.util.stream.Collectors.joining;

import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.sql.SqlRenderer;
import io.footfall.transforms.sql.SqlStatement;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** MySQL's syntax, under the {@code sql_mode} that {@link MySqlConnector} sets. */
final class MySqlRenderer extends SqlRenderer {
  static final MySqlRenderer SQL = new MySqlRenderer();

  private static final Pattern ORDER_WITHOUT_LIMIT =
      Pattern.compile("(?is).*\\border\\s+by\\b((?!\\blimit\\b)[^()]|\\([^()]*\\))*+");

  private MySqlRenderer() {}

  @Override
  public String quoteIdentifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  @Override
  public String quoteText(String value) {
    return "'" + value.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  @Override
  protected String renderBinary(String hexDigits) {
    return "x'" + hexDigits + "'";
  }

  @Override
  protected String renderCall(SqlFunction function, List<String> arguments) {
    Object[] values = arguments.toArray();
    return switch (function) {
      case INTEGER_DIVIDE -> "(%s DIV %s)".formatted(values);
      case RATIO -> "(1e0 * %s / NULLIF(%s, 0))".formatted(values);
      case BITS_TO_INTEGER -> "(%s + 0)".formatted(values);
      case TO_DOUBLE -> "(%s + 0e0)".formatted(values);
      case BYTE_LENGTH -> "LENGTH(%s)".formatted(values);
      case CONCAT -> "CONCAT(" + String.join(", ", arguments) + ")";
      case CONCAT_WITH_SEPARATOR -> "CONCAT_WS(" + String.join(", ", arguments) + ")";
      case PREFIX -> "LEFT(%s, %s)".formatted(values);
      case MATCHES -> "(%s REGEXP %s)".formatted(values);
      case IS_IDENTICAL -> "(CAST(%s AS BINARY) <=> CAST(%s AS BINARY))".formatted(values);
      // A checksum per value avoids mixing character sets. CRC32 is linear, so a plain sum would
      // miss some swaps of values between rows; the outer CRC32, of decimal digits, is not.
      case ROW_CHECKSUM ->
          arguments.stream()
              .map(value -> "IFNULL(CRC32(" + value + "), -1)")
              .collect(joining(", ", "CRC32(CRC32(CONCAT_WS(' ', ", ")))"));
      case IS_VALID_DATE -> "(DAY(%1$s) BETWEEN 1 AND DAY(LAST_DAY(%1$s)))".formatted(values);
      case TO_DATE -> "DATE(%s)".formatted(values);
      case TO_DATETIME -> "CAST(%s AS DATETIME)".formatted(values);
      case EPOCH_SECONDS -> "UNIX_TIMESTAMP(%s)".formatted(values);
      case EPOCH_HOURS -> "TIMESTAMPDIFF(HOUR, '1970-01-01', %s)".formatted(values);
      case ADD_DAYS -> "(%s + INTERVAL %s DAY)".formatted(values);
      case ADD_MONTHS -> "(%s + INTERVAL %s MONTH)".formatted(values);
      case LAST_DAY_OF_MONTH -> "LAST_DAY(%s)".formatted(values);
      case UTC_TIMESTAMP -> "UTC_TIMESTAMP()";
    };
  }

  /** The server ignores the order of a subquery that has no limit. */
  @Override
  protected String renderUserQuery(String sql) {
    String limit = ORDER_WITHOUT_LIMIT.matcher(sql).matches() ? "LIMIT " + Long.MAX_VALUE : "";
    return "(" + sql + "\n" + limit + ") AS q";
  }

  @Override
  protected String renderUpdate(SqlStatement.Update update) {
    StringJoiner assignments = new StringJoiner(", ");
    for (int i = 0; i < update.columns().size(); i++) {
      Expression target = Expressions.column(update.target().alias(), update.columns().get(i));
      assignments.add(render(target) + " = " + render(update.values().get(i)));
    }
    Relation source = update.source();
    return "UPDATE %s%s SET %s WHERE %s"
        .formatted(
            source == null ? "" : render(source) + " JOIN ",
            render(update.target()),
            assignments,
            render(update.condition()));
  }

  @Override
  protected String renderReplace(SqlStatement.ReplaceValues replace) {
    return "REPLACE "
        + renderInto(replace.table(), replace.columns())
        + renderValues(replace.rows());
  }
}
