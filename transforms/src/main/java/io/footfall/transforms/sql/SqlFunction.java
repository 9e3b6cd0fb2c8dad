package io.footfall.transforms.sql;

import java.util.List;

/** Functions that each dialect renders in its own syntax. */
public enum SqlFunction {
  /** The first argument divided by the second, truncated to an integer. */
  INTEGER_DIVIDE,
  /** The first argument divided by the second, as a double. NULL if the divisor is 0. */
  RATIO,
  /** A bit string as an unsigned integer. */
  BITS_TO_INTEGER,
  TO_DOUBLE,
  /** The number of bytes in a value of any type. */
  BYTE_LENGTH,
  /** The arguments as one string. */
  CONCAT,
  /** The non-NULL arguments after the first, separated by the first. */
  CONCAT_WITH_SEPARATOR,
  /** The leading characters of a value's text. The second argument is their number. */
  PREFIX,
  /** Whether a string matches a regular expression. */
  MATCHES,
  /** Whether two strings have the same bytes, or are both NULL. */
  IS_IDENTICAL,
  /** A 32-bit checksum of all arguments. Sums of it are stored, so its value must never change. */
  ROW_CHECKSUM,
  /** False for dates such as 2019-07-00 and 2019-02-31, which some servers can store. */
  IS_VALID_DATE,
  TO_DATE,
  TO_DATETIME,
  /** The seconds since 1970 of a time in the session's time zone. */
  EPOCH_SECONDS,
  /** The hours between 1970-01-01 00:00 and a time, with no time zone conversion. */
  EPOCH_HOURS,
  ADD_DAYS,
  ADD_MONTHS,
  LAST_DAY_OF_MONTH,
  /** The current time in UTC. */
  UTC_TIMESTAMP;

  public Expression apply(Expression... arguments) {
    return apply(List.of(arguments));
  }

  public Expression apply(List<Expression> arguments) {
    return new Expression.Call(this, List.copyOf(arguments));
  }
}
