package io.footfall.transforms.read;

import static io.footfall.transforms.sql.Expressions.anyOf;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.date;
import static io.footfall.transforms.sql.Expressions.max;
import static io.footfall.transforms.sql.Expressions.min;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.text;
import static io.footfall.transforms.sql.Expressions.when;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlType;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Operator;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.time.Spans;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Builds conditions on the day of a time column: a date, a time with or without a zone, an integer
 * of epoch seconds or milliseconds, or a time as text. Sessions must be in UTC.
 *
 * @param zone defines the day of an instant. DATE, DATETIME and text have no zone, and are not
 *     converted.
 */
public record TimeColumn(SqlColumn column, ZoneId zone) {
  /** Integers below this, in 2286, are epoch seconds. Larger ones are epoch milliseconds. */
  public static final long MAX_EPOCH_SECONDS = 10_000_000_000L;

  /**
   * Every zone offset changes at a multiple of this, so an interval of this length is within one
   * day.
   */
  public static final int SECONDS_PER_INTERVAL = 900;

  private static final LocalDate LAST_SUPPORTED_DAY = LocalDate.of(2285, 12, 31);

  /**
   * The row count and checksum of each interval of time. An interval is within one day.
   *
   * @param starts epoch seconds for instants, else the date as text; 0 or empty for rows without a
   *     time
   */
  public record IntervalChecksums(Column starts, NumberColumn rowCounts, NumberColumn checksums) {}

  public static boolean supports(SqlType type) {
    return type.hasDate()
        || type.isBoundedText()
        || type.kind() == SqlType.Kind.TEXT
        || (type.isInteger() && type.precision() >= Integer.SIZE);
  }

  /** Whether the time is from the start of {@code first} to the end of {@code last}. */
  public Expression isBetween(LocalDate first, LocalDate last) {
    long start = first.atStartOfDay(getConversionZone()).toEpochSecond();
    long end = last.plusDays(1).atStartOfDay(getConversionZone()).toEpochSecond();
    return column.type().isInteger()
        ? isInRange(number(start), number(end))
            .or(isInRange(number(start * 1000), number(end * 1000)))
        : isInRange(toTimeLiteral(start), toTimeLiteral(end));
  }

  /** Whether the time is on one of {@code days}. */
  public Expression isOn(Collection<LocalDate> days) {
    return isInSpans(days).and(isValidDate());
  }

  /**
   * Excludes only rows that are certainly on a day from {@code firstValidDay} on which is not in
   * {@code days}.
   */
  public Expression isOnOrInvalid(Collection<LocalDate> days, LocalDate firstValidDay) {
    return column.type().isText()
        ? Expressions.TRUE
        : isInSpans(days)
            .or(isBetween(firstValidDay, LAST_SUPPORTED_DAY).and(isValidDate()).isNotTrue());
  }

  /**
   * The first and last of {@code days} that have rows in {@code table}. The type must have a date.
   */
  public Optional<Spans.Span> findSpan(Session session, String table, Collection<LocalDate> days)
      throws SQLException {
    Session.Row bounds =
        session.queryRow(
            Select.from(table).where(isOn(days)).select(min(getTime()), max(getTime())));
    return bounds.isNull(0)
        ? Optional.empty()
        : Optional.of(new Spans.Span(parseDay(bounds.text(0)), parseDay(bounds.text(1))));
  }

  /**
   * The day of the earliest of {@code rows} on each stored date from {@code firstDate} on. The type
   * must have a date. For a TIMESTAMP, the day after a returned day may have rows too.
   */
  public List<LocalDate> findDays(Session session, Select rows, LocalDate firstDate)
      throws SQLException {
    Select earliestTimes =
        rows.where(getTime().ge(date(firstDate)))
            .where(isValidDate())
            .groupBy(SqlFunction.TO_DATE.apply(getTime()))
            .select(min(getTime()));
    return session.query(earliestTimes).stream().map(row -> parseDay(row.text(0))).toList();
  }

  /** Counts {@code rows} and sums a checksum of their {@code columnNames}, on the server. */
  public IntervalChecksums computeChecksums(
      Session session, Select rows, Collection<String> columnNames) throws SQLException {
    Expression interval = getInterval();
    Expression checksum = Operator.SUM.apply(SqlFunction.ROW_CHECKSUM.apply(columns(columnNames)));
    List<Session.Row> results =
        session.query(rows.groupBy(interval).select(interval, Expressions.ROW_COUNT, checksum));
    return new IntervalChecksums(
        isInstant()
            ? NumberColumn.generate(
                results.size(), row -> results.get(row).number(0) * SECONDS_PER_INTERVAL)
            : TextColumn.of(results.stream().map(row -> row.text(0)).toList()),
        NumberColumn.generate(results.size(), row -> results.get(row).number(1)),
        NumberColumn.generate(results.size(), row -> results.get(row).number(2)));
  }

  private Expression getInterval() {
    Expression time = getTime();
    if (!isInstant()) {
      Expression day = SqlFunction.PREFIX.apply(time, number("yyyy-MM-dd".length()));
      return column.type().isText()
          ? when(
              SqlFunction.MATCHES.apply(time, text("^[0-9]{4}.?[0-9]{2}.?[0-9]{2}")),
              day,
              Expressions.NULL)
          : day;
    }
    Expression maxSeconds = number(MAX_EPOCH_SECONDS);
    Expression seconds =
        column.type().isInteger()
            ? when(time.lt(maxSeconds), time, SqlFunction.INTEGER_DIVIDE.apply(time, number(1000)))
            : SqlFunction.EPOCH_SECONDS.apply(time);
    Expression clamped =
        Operator.LEAST.apply(Operator.GREATEST.apply(seconds, number(0)), maxSeconds);
    return SqlFunction.INTEGER_DIVIDE.apply(clamped, number(SECONDS_PER_INTERVAL));
  }

  private Expression isInSpans(Collection<LocalDate> days) {
    return anyOf(
        Spans.of(days).stream().map(span -> isBetween(span.first(), span.last())).toList());
  }

  private Expression isInRange(Expression start, Expression end) {
    return getTime().ge(start).and(getTime().lt(end));
  }

  /** A date such as 2019-07-00 sorts between valid dates, but is on no day. */
  private Expression isValidDate() {
    return column.type().hasDate() ? SqlFunction.IS_VALID_DATE.apply(getTime()) : Expressions.TRUE;
  }

  private static Expression toTimeLiteral(long epochSeconds) {
    return text(Casts.text(LocalDateTime.ofEpochSecond(epochSeconds, 0, ZoneOffset.UTC)));
  }

  private LocalDate parseDay(String time) {
    return LocalDate.ofInstant(Casts.time(time).toInstant(ZoneOffset.UTC), getConversionZone());
  }

  /** The zone that values are converted to from UTC. UTC itself means no conversion. */
  private ZoneId getConversionZone() {
    return isInstant() ? zone : ZoneOffset.UTC;
  }

  private boolean isInstant() {
    return column.type().isInteger() || column.type().kind() == SqlType.Kind.TIMESTAMP;
  }

  private Expression getTime() {
    return Expressions.column(column.name());
  }
}
