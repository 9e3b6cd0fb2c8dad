package io.footfall.transforms.daily;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.read.TimeColumn;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.time.WallTimes;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneRules;

/**
 * Finds each row's hour, in a column of wall-clock times, dates, or epoch seconds or milliseconds.
 * What lies before 1974 is taken for a placeholder, as 0 and 1970-01-01 are: one such row would
 * otherwise make decades of empty days due.
 */
public record Times(String column, ZoneId zone) implements Serializable {
  public static final LocalDate FIRST_DAY = LocalDate.of(1974, 1, 1);

  /** Epoch seconds lie below this, in 2286. */
  public static final long MAX_SECONDS = TimeColumn.MAX_EPOCH_SECONDS;

  private static final byte[] MIDNIGHT = "0000-00-00 00:00:00".getBytes(UTF_8);
  private static final int SECONDS_AN_HOUR = 3600;

  /** Every zone changes its offset on a quarter of an hour. */
  public static final int STEADY_SECONDS = TimeColumn.SECONDS_PER_INTERVAL;

  /** Hours as {@link Period#start} counts them, or NULL for a row that has no place in time. */
  public NumberColumn hours(Block rows) {
    NumberColumn seconds =
        rows.column(column) instanceof TextColumn text
            ? WallTimes.seconds(padToSeconds(text))
            : toLocalSeconds(rows.numbers(column));
    long first = Period.hourOf(FIRST_DAY) * SECONDS_AN_HOUR;
    long[] values = seconds.values();
    NumberColumn.Builder hours = new NumberColumn.Builder();
    for (long value : values) {
      if (value < first) {
        hours.addNull();
      } else {
        hours.add(value / SECONDS_AN_HOUR);
      }
    }
    return hours.build();
  }

  public static NumberColumn days(NumberColumn hours) {
    return hours.map(hour -> hour / Period.HOURS_A_DAY);
  }

  public String explainUndated(Block rows, int row) {
    return column + (rows.column(column).isNull(row) ? " is NULL" : " is no time from 1974 on");
  }

  /** Seconds end in 2286, and milliseconds of 1974 are far above them. Other numbers give 0. */
  private NumberColumn toLocalSeconds(NumberColumn epoch) {
    ZoneRules rules = zone.getRules();
    long[] quarterAndOffset = {-1, 0};
    return epoch.map(value -> {
      long second = value < MAX_SECONDS ? value : value / 1000;
      if (second < 0 || second >= MAX_SECONDS) {
        return 0;
      }
      if (second / STEADY_SECONDS != quarterAndOffset[0]) {
        quarterAndOffset[0] = second / STEADY_SECONDS;
        quarterAndOffset[1] = rules.getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
      }
      return second + quarterAndOffset[1];
    });
  }

  private static TextColumn padToSeconds(TextColumn times) {
    for (int code = 0; code < times.dictionary().size(); code++) {
      if (times.dictionary().length(code) != MIDNIGHT.length) {
        return times.map(Times::addWholeSeconds);
      }
    }
    return times;
  }

  /**
   * Fills up a date or a minute, and cuts a fraction off. A time with a zone of its own is none.
   */
  private static void addWholeSeconds(
      byte[] bytes, int start, int length, TextColumn.Builder into) {
    byte[] time = MIDNIGHT.clone();
    if (length == "yyyyMMdd".length()) {
      System.arraycopy(bytes, start, time, 0, 4);
      System.arraycopy(bytes, start + 4, time, 5, 2);
      System.arraycopy(bytes, start + 6, time, 8, 2);
    } else if (length == "yyyy-MM-dd".length()
        || length == "yyyy-MM-dd HH:mm".length()
        || (length >= time.length && isFraction(bytes, start + time.length, start + length))) {
      System.arraycopy(bytes, start, time, 0, Math.min(length, time.length));
    }
    into.addBytes(time);
  }

  private static boolean isFraction(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (at == from ? bytes[at] != '.' : bytes[at] < '0' || bytes[at] > '9') {
        return false;
      }
    }
    return true;
  }
}
