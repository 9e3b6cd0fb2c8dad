package io.footfall.testdata.traffic;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/** When visits happen: most in the afternoon and evening, fewer at weekends, more as time goes. */
final class TimeDistribution {
  private static final int[] BY_HOUR = {
    30, 16, 9, 6, 5, 6, 12, 25, 55, 85, 100, 95, 75, 85, 100, 105, 100, 85, 70, 80, 95, 95, 80, 55
  };
  private static final int[] MONDAY_TO_SUNDAY = {105, 110, 108, 104, 95, 70, 75};
  private static final double GROWTH_PER_DAY = 0.5 / 365;

  private final LocalDateTime start;

  /** For each hour, the weight of all hours before it; then the total. */
  private final double[] before;

  TimeDistribution(Traffic traffic) {
    start = traffic.first().atStartOfDay();
    double[] days = new double[(int) ChronoUnit.DAYS.between(traffic.first(), traffic.last()) + 1];
    for (int day = 0; day < days.length; day++) {
      LocalDate date = traffic.first().plusDays(day);
      days[day] = MONDAY_TO_SUNDAY[date.getDayOfWeek().getValue() - 1] * (1 + day * GROWTH_PER_DAY);
    }
    if (traffic.shape() == Shape.ONE_HUGE_DAY && days.length > 1) {
      days[days.length / 2] = 4 * (Arrays.stream(days).sum() - days[days.length / 2]);
    }
    before = new double[days.length * 24 + 1];
    for (int hour = 0; hour < days.length * 24; hour++) {
      before[hour + 1] = before[hour] + days[hour / 24] * BY_HOUR[hour % 24];
    }
  }

  /** The time by which this share of all visits, from 0 to 1, has been made. */
  LocalDateTime timeAt(double share) {
    double weight = share * before[before.length - 1];
    int found = Arrays.binarySearch(before, weight);
    int hour = Math.min(found >= 0 ? found : -found - 2, before.length - 2);
    double intoHour = (weight - before[hour]) / (before[hour + 1] - before[hour]);
    return start.plusSeconds(hour * 3600L + Math.min(3599, (int) (intoHour * 3600)));
  }
}
