package io.footfall.pipeline.events;

import static io.footfall.transforms.sql.Expressions.choose;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.number;

import io.footfall.transforms.export.FactTable;
import io.footfall.transforms.export.RunningTotal;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.sql.SqlStatement;
import java.time.LocalDate;
import java.util.Map;

/** Maintains {@code total_install_users}. A longer period has the total of its last loaded day. */
final class RunningTotals {
  private RunningTotals() {}

  /** Sets the totals of all rows whose period ends on or after {@code day}. */
  static SqlStatement from(LocalDate day, FactTable table) {
    Expression start = column("calendar");
    Expression lastDay =
        choose(
            column("type"),
            Map.of(
                "day", start,
                "week", SqlFunction.ADD_DAYS.apply(start, number(6)),
                "month", getEndOfMonth(start, 0),
                "season", getEndOfMonth(start, 2),
                "year", getEndOfMonth(start, 11)));
    return new RunningTotal(
            table,
            Star.NEW,
            Star.TOTAL,
            Star.DATE_ID,
            Star.DATES,
            column("type").eq("day"),
            lastDay)
        .updateFrom(day);
  }

  private static Expression getEndOfMonth(Expression date, int monthOffset) {
    return SqlFunction.LAST_DAY_OF_MONTH.apply(
        SqlFunction.ADD_MONTHS.apply(date, number(monthOffset)));
  }
}
