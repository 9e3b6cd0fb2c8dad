package io.footfall.transforms.time;

import io.footfall.transforms.failure.Arguments;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.List;

/**
 * One hour, day, week, month, quarter or year.
 *
 * <pre>{@code
 * Period third = Grain.QUARTER.of(LocalDate.of(2019, 8, 15)); // 2019-Q3
 * }</pre>
 *
 * @param start hours since 1970-01-01 00:00 in local time, where every day has 24
 */
public record Period(Grain grain, long start) implements Comparable<Period>, Serializable {
  public static final int HOURS_A_DAY = 24;

  public Period {
    if (Arguments.checkNotNull("grain", grain) != Grain.HOUR) {
      LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(start, HOURS_A_DAY));
      if (start != hourOf(grain.getFirstDay(day))) {
        throw new IllegalArgumentException(
            "start must be the first hour of a " + grain + ", but is " + start + ", on " + day);
      }
    }
  }

  /** The hour at which a day starts, counted as {@link #start} is. */
  public static long hourOf(LocalDate day) {
    return day.toEpochDay() * HOURS_A_DAY;
  }

  public LocalDate firstDay() {
    return LocalDate.ofEpochDay(Math.floorDiv(start, HOURS_A_DAY));
  }

  public LocalDate lastDay() {
    LocalDate first = firstDay();
    return switch (grain) {
      case HOUR, DAY -> first;
      case WEEK, SUNDAY_WEEK -> first.plusDays(6);
      case MONTH -> first.plusMonths(1).minusDays(1);
      case QUARTER -> first.plusMonths(3).minusDays(1);
      case YEAR -> first.plusYears(1).minusDays(1);
    };
  }

  /** The first hour that is past this period. */
  public long end() {
    return grain == Grain.HOUR ? start + 1 : hourOf(lastDay().plusDays(1));
  }

  public List<LocalDate> days() {
    return firstDay().datesUntil(lastDay().plusDays(1)).toList();
  }

  public int hourOfDay() {
    return Math.floorMod(start, HOURS_A_DAY);
  }

  public int quarter() {
    return (firstDay().getMonthValue() + 2) / 3;
  }

  /** Orders by end, so that a period comes after those it is made of. */
  @Override
  public int compareTo(Period other) {
    int byEnd = Long.compare(end(), other.end());
    return byEnd != 0 ? byEnd : grain.compareTo(other.grain);
  }

  @Override
  public String toString() {
    LocalDate day = firstDay();
    return switch (grain) {
      case HOUR -> day + (hourOfDay() < 10 ? " 0" : " ") + hourOfDay();
      case DAY -> day.toString();
      case WEEK -> day.format(DateTimeFormatter.ISO_WEEK_DATE).substring(0, 8);
      case SUNDAY_WEEK -> "week-" + day;
      case MONTH -> YearMonth.from(day).toString();
      case QUARTER -> day.getYear() + "-Q" + quarter();
      case YEAR -> Integer.toString(day.getYear());
    };
  }
}
