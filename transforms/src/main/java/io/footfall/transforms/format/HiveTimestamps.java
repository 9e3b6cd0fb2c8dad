package io.footfall.transforms.format;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.failure.ErrorCode;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.apache.hadoop.hive.common.type.CalendarUtils;

/**
 * Hive 2.3's representation of dates and timestamps: the Julian calendar before 1582-10-15, and
 * instants in the JVM's default time zone. A value that it can't represent is refused.
 */
public final class HiveTimestamps {
  private HiveTimestamps() {}

  /** The days since 1970-01-01 that Hive stores for {@code date}, a value of {@code column}. */
  public static int toEpochDay(LocalDate date, String column) {
    int epochDay = CalendarUtils.convertDateToHybrid(Math.toIntExact(date.toEpochDay()));
    if (!toLocalDate(epochDay).equals(date)) {
      throw ErrorCode.VALUE_DOES_NOT_FIT.toException(
          "Hive's calendar has no %s, so the date column %s can't hold it. Change the column to string.",
          date, column);
    }
    return epochDay;
  }

  public static LocalDate toLocalDate(int epochDay) {
    return LocalDate.ofEpochDay(CalendarUtils.convertDateToProleptic(epochDay));
  }

  /** The instant that Hive stores for {@code time}, a value of {@code column}. */
  public static Timestamp toTimestamp(LocalDateTime time, String column) {
    Timestamp timestamp = Timestamp.valueOf(time);
    if (!timestamp.toLocalDateTime().equals(time)) {
      throw ErrorCode.VALUE_DOES_NOT_FIT.toException(
          "The JVM's time zone or Hive's calendar skips %s, so the timestamp column %s can't hold it. Change the column to string, or use an ORC table with the native writer.",
          Casts.text(time), column);
    }
    return timestamp;
  }
}
