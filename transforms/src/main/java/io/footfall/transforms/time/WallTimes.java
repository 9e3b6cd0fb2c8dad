package io.footfall.transforms.time;

import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;

/**
 * Works on columns of {@code yyyy-MM-dd HH:mm:ss[.fraction]}, as MySQL shows times. They stay text
 * from end to end, so that no zone of a JVM, driver or server can shift them.
 */
public final class WallTimes {
  private static final int WHOLE_SECONDS = "yyyy-MM-dd HH:mm:ss".length();
  private static final long INVALID = Long.MIN_VALUE;
  private static final int SECONDS_A_DAY = 86_400;

  private WallTimes() {}

  /** Seconds since 1970-01-01 00:00 in local time, or NULL for an invalid date. */
  public static NumberColumn seconds(TextColumn times) {
    Dictionary values = times.dictionary();
    NumberColumn.Builder byCode = new NumberColumn.Builder();
    for (int code = 0; code < values.size(); code++) {
      long seconds = parse(values.bytes(), values.start(code), values.length(code));
      if (seconds == INVALID) {
        byCode.addNull();
      } else {
        byCode.add(seconds);
      }
    }
    return byCode.build().select(times.codes());
  }

  /** The epoch day of a time that {@link #seconds} gave. */
  public static long day(long wallSeconds) {
    return Math.floorDiv(wallSeconds, SECONDS_A_DAY);
  }

  /** Epoch seconds of a local time. One that the zone skips or repeats takes the earlier offset. */
  public static long toEpoch(long wallSeconds, ZoneRules zone) {
    LocalDateTime wall = LocalDateTime.ofEpochSecond(wallSeconds, 0, ZoneOffset.UTC);
    return wallSeconds - zone.getOffset(wall).getTotalSeconds();
  }

  /** Turns zero dates into NULL, and drops fractions that are all zeros. */
  public static TextColumn normalize(TextColumn times) {
    Dictionary values = times.dictionary();
    for (int code = 0; code < values.size(); code++) {
      if (normalizedLength(values.bytes(), values.start(code), values.length(code))
          != values.length(code)) {
        return times.map(WallTimes::addNormalized);
      }
    }
    return times;
  }

  /** Converts {@code times} from UTC to the local time of {@code zone}. */
  public static TextColumn fromUtc(TextColumn times, ZoneRules zone) {
    return times.map((bytes, start, length, into) -> {
      byte[] time = Arrays.copyOfRange(bytes, start, start + length);
      long utc = parse(time, 0, length);
      if (utc != INVALID) {
        format(utc + zone.getOffset(Instant.ofEpochSecond(utc)).getTotalSeconds(), time);
      }
      into.add(time, 0, length);
    });
  }

  private static void addNormalized(byte[] bytes, int start, int length, TextColumn.Builder into) {
    int kept = normalizedLength(bytes, start, length);
    if (kept < 0) {
      into.addNull();
    } else {
      into.add(bytes, start, kept);
    }
  }

  /** The length of the normalized time, or -1 for a zero date. */
  private static int normalizedLength(byte[] bytes, int start, int length) {
    if (length < "yyyy-MM-dd".length()) {
      return length;
    }
    if (digits(bytes, start + 5, 2) == 0 || digits(bytes, start + 8, 2) == 0) {
      return -1;
    }
    int fraction = length - WHOLE_SECONDS - 1;
    return fraction > 0 && digits(bytes, start + length - fraction, fraction) == 0
        ? WHOLE_SECONDS
        : length;
  }

  private static long parse(byte[] bytes, int start, int length) {
    if (length < WHOLE_SECONDS) {
      return INVALID;
    }
    int year = digits(bytes, start, 4);
    int month = digits(bytes, start + 5, 2);
    int day = digits(bytes, start + 8, 2);
    int hour = digits(bytes, start + 11, 2);
    int minute = digits(bytes, start + 14, 2);
    int second = digits(bytes, start + 17, 2);
    if ((year | hour | minute | second) < 0
        || hour > 23
        || minute > 59
        || second > 59
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      return INVALID;
    }
    long midnight = LocalDate.of(year, month, day).toEpochDay() * SECONDS_A_DAY;
    return midnight + hour * 3600L + minute * 60L + second;
  }

  private static void format(long seconds, byte[] into) {
    LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
    putPair(time.getYear() / 100, into, 0);
    putPair(time.getYear() % 100, into, 2);
    putPair(time.getMonthValue(), into, 5);
    putPair(time.getDayOfMonth(), into, 8);
    putPair(time.getHour(), into, 11);
    putPair(time.getMinute(), into, 14);
    putPair(time.getSecond(), into, 17);
  }

  private static void putPair(int value, byte[] into, int at) {
    into[at] = (byte) ('0' + value / 10);
    into[at + 1] = (byte) ('0' + value % 10);
  }

  /** Parses {@code count} decimal digits, or returns -1 if a byte is not a digit. */
  private static int digits(byte[] bytes, int start, int count) {
    int value = 0;
    for (int at = start; at < start + count; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return -1;
      }
      value = value * 10 + bytes[at] - '0';
    }
    return value;
  }

  /** The epoch day of each epoch millisecond, in a zone. NULL stays NULL. */
  public static NumberColumn days(NumberColumn millis, ZoneId zone) {
    // Adjacent rows are usually on the same day, so the zone rules are consulted only when the day
    // changes.
    long[] dayStartEnd = new long[3];
    return millis.map(time -> {
      if (time < dayStartEnd[1] || time >= dayStartEnd[2]) {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(time), zone);
        dayStartEnd[0] = day.toEpochDay();
        dayStartEnd[1] = day.atStartOfDay(zone).toInstant().toEpochMilli();
        dayStartEnd[2] = day.plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli();
      }
      return dayStartEnd[0];
    });
  }
}
