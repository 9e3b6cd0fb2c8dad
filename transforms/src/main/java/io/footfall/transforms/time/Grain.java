package io.footfall.transforms.time;

import io.footfall.transforms.failure.Arguments;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;

/** A length of calendar time, in local time. A week is an ISO week, unless it starts on Sunday. */
public enum Grain {
  HOUR,
  DAY,
  WEEK,
  SUNDAY_WEEK,
  MONTH,
  QUARTER,
  YEAR;

  /** The period of this grain that contains the start of {@code day}. */
  public Period of(LocalDate day) {
    return new Period(this, Period.hourOf(getFirstDay(Arguments.checkNotNull("day", day))));
  }

  LocalDate getFirstDay(LocalDate day) {
    return switch (this) {
      case HOUR, DAY -> day;
      case WEEK -> day.with(DayOfWeek.MONDAY);
      case SUNDAY_WEEK -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
      case MONTH -> day.withDayOfMonth(1);
      case QUARTER -> LocalDate.of(day.getYear(), day.getMonth().firstMonthOfQuarter(), 1);
      case YEAR -> day.withDayOfYear(1);
    };
  }
}
