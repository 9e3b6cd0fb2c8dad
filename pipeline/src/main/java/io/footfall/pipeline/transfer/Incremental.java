package io.footfall.pipeline.transfer;

import static io.footfall.transforms.sql.Expressions.max;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.text;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.jdbc.SqlType;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Operator;
import io.footfall.transforms.sql.Select;
import java.util.Optional;

/**
 * Selects the rows that are new since an earlier import.
 *
 * @param last the value that the earlier import printed; empty for the first
 */
public record Incremental(Mode mode, String column, Optional<String> last) {

  /** Sqoop's incremental modes. */
  public enum Mode {
    /** Greater than the last value, up to the current maximum. */
    APPEND,
    /** From the last time, and before the server's current time. */
    LASTMODIFIED
  }

  /** The rows to import, and the value at which the next import starts. */
  record Increment(JdbcScan rows, Optional<String> next) {}

  Increment planIncrement(JdbcScan source) {
    SqlType type = source.column(column).type();
    boolean isAppend = mode == Mode.APPEND;
    if (!type.hasDate() && !(isAppend && type.isExactNumber())) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "--check-column %s is %s. Name a date or time%s.",
          column, type, isAppend ? ", or a number" : "");
    }
    Expression value = Expressions.column(source.column(column).name());
    JdbcScan rows =
        last.map(text -> parseLiteral(text, type))
            .map(start -> source.where(isAppend ? value.gt(start) : value.ge(start)))
            .orElse(source);
    // Today's DATE may still get rows, so it is left to the next import.
    Operator now =
        type.kind() == SqlType.Kind.DATE ? Operator.CURRENT_DATE : Operator.LOCAL_TIMESTAMP;
    Optional<String> next =
        isAppend
            ? rows.aggregate(max(value))
            : Optional.of(
                source
                    .database()
                    .call(session -> session.queryRow(Select.of(now.apply())).text(0)));
    Expression upperBound =
        next.map(text -> parseLiteral(text, type))
            .map(isAppend ? value::le : value::lt)
            .orElse(Expressions.FALSE);
    // No later import would select a row whose column is NULL, so the first one includes them.
    return new Increment(
        rows.where(last.isEmpty() && next.isPresent() ? upperBound.or(value.isNull()) : upperBound),
        next.or(() -> last));
  }

  private static Expression parseLiteral(String value, SqlType type) {
    String unquoted = value.strip().replaceAll("^'|'$", "");
    if (!unquoted.matches(
        type.hasDate()
            ? "\\d{4}-\\d\\d?-\\d\\d?([ T]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?)?|0"
            : "-?\\d+(\\.\\d+)?")) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "--last-value %s is not a %s.",
          value, type.hasDate() ? "time such as '2021-09-25 08:00:00'" : "number");
    }
    return type.hasDate() ? text(unquoted.equals("0") ? "0001-01-01" : unquoted) : number(unquoted);
  }
}
