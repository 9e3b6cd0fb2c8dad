package io.footfall.transforms.count;

import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Periods that are counted in one pass: a day with its hours, a week, or a year with its months and
 * quarters.
 *
 * @param requested the periods to count, where a day stands for its hours too
 * @param rows how many rows the requested periods hold, or 0 if that is not known
 * @param buckets into how many disjoint sets each counted column's values are split
 */
public record Frame(Period span, List<Period> requested, long rows, int buckets)
    implements Serializable {

  /** Groups {@code periods} into frames, each with buckets of a bounded number of rows. */
  public static List<Frame> plan(
      Collection<Period> periods, Map<LocalDate, Long> rowsPerDay, long rowsPerBucket) {
    Arguments.checkNotNull("rowsPerDay", rowsPerDay)
        .forEach((day, rowCount) -> Arguments.checkNotNegative("rowsPerDay of " + day, rowCount));
    Arguments.checkPositive("rowsPerBucket", rowsPerBucket);
    Map<Period, List<Period>> bySpan = new TreeMap<>();
    for (Period period : new TreeSet<>(periods)) {
      bySpan.computeIfAbsent(spanOf(period), span -> new ArrayList<>()).add(period);
    }
    List<Frame> frames = new ArrayList<>();
    bySpan.forEach((span, requested) -> {
      long rows = daysOf(requested).mapToLong(day -> rowsPerDay.getOrDefault(day, 0L)).sum();
      frames.add(new Frame(span, requested, rows, Spread.tasksFor(rows, rowsPerBucket)));
    });
    return frames;
  }

  private static Period spanOf(Period period) {
    return switch (period.grain()) {
      case HOUR ->
          throw new IllegalArgumentException(
              "periods contains the hour "
                  + period
                  + ". Pass its day, which stands for its hours.");
      case DAY, WEEK, SUNDAY_WEEK -> period;
      case MONTH, QUARTER, YEAR -> Grain.YEAR.of(period.firstDay());
    };
  }

  private static Stream<LocalDate> daysOf(List<Period> periods) {
    return periods.stream().flatMap(period -> period.days().stream()).distinct();
  }

  List<LocalDate> days() {
    return daysOf(requested).toList();
  }

  Slots slots(Cube cube) {
    List<Period> periods = new ArrayList<>(requested);
    if (span.grain() == Grain.DAY) {
      LongStream.range(span.start(), span.end())
          .forEach(hour -> periods.add(new Period(Grain.HOUR, hour)));
    }
    periods.removeIf(period -> !cube.grains().contains(period.grain()));
    return new Slots(span, periods);
  }
}
