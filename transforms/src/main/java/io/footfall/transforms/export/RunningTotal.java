package io.footfall.transforms.export;

import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.date;
import static io.footfall.transforms.sql.Expressions.equalColumns;
import static io.footfall.transforms.sql.Expressions.max;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.when;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlStatement;
import java.time.LocalDate;
import java.util.List;

/**
 * A measure of a fact table that accumulates another over time, for each combination of the other
 * keys. A period's total is the stored total before {@code firstDay}, plus the increments of all
 * days from {@code firstDay} to the period's last day.
 *
 * @param dateKey the key of {@code facts} that refers to {@code dates}
 * @param isDay whether a row of {@code dates} is a single day
 * @param lastDay the last day of a row of {@code dates}
 */
public record RunningTotal(
    FactTable facts,
    Field increment,
    Field total,
    Field dateKey,
    Dimension dates,
    Expression isDay,
    Expression lastDay) {
  private static final String FACT = "fact";
  private static final String PERIODS = "periods";
  private static final String RECENT = "recent";
  private static final String EARLIER = "earlier";
  private static final String TOTALS = "totals";
  private static final String VALUE = "running_total";

  /** Sets the total of every row whose period ends on or after {@code firstDay}. */
  public SqlStatement updateFrom(LocalDate firstDay) {
    List<String> keys = Field.names(facts.keys());
    List<String> groupKeys = keys.stream().filter(key -> !key.equals(dateKey.name())).toList();
    Relation.Table fact = Relation.table(facts.name(), FACT);
    Relation periods =
        Select.from(dates.name())
            .select(column(Dimension.ID), isDay.as("is_day"), lastDay.as("last_day"))
            .as(PERIODS);
    Select rows =
        Select.from(fact)
            .join(periods, column(PERIODS, Dimension.ID).eq(column(FACT, dateKey.name())));
    Expression isDayRow = column(PERIODS, "is_day");
    Expression periodEnd = column(PERIODS, "last_day");

    // Rows that end on the same day are peers in the window, so each sum includes all of them.
    Expression dayIncrement =
        when(isDayRow, column(FACT, increment.name()).orElse(number(0)), number(0));
    Select recent =
        rows.where(periodEnd.ge(date(firstDay)))
            .select(columns(FACT, keys))
            .select(
                new Expression.RunningSum(dayIncrement, columns(FACT, groupKeys), periodEnd)
                    .as(VALUE));
    // The maximum, not the latest total, because another job may have added a row without one.
    Select earlier =
        rows.where(isDayRow.and(periodEnd.lt(date(firstDay))))
            .groupBy(columns(FACT, groupKeys))
            .select(columns(FACT, groupKeys))
            .select(max(column(FACT, total.name())).as(VALUE));
    Select totals =
        Select.from(recent.as(RECENT))
            .leftJoin(earlier.as(EARLIER), equalColumns(RECENT, EARLIER, groupKeys))
            .select(columns(RECENT, keys))
            .select(column(EARLIER, VALUE).orElse(number(0)).plus(column(RECENT, VALUE)).as(VALUE));
    return new SqlStatement.Update(
        fact,
        totals.as(TOTALS),
        equalColumns(FACT, TOTALS, keys),
        List.of(total.name()),
        List.of(column(TOTALS, VALUE)));
  }
}
