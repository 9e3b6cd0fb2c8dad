package io.footfall.transforms.time;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;

/** Days as ranges of consecutive days: {@code 2019-07-01..2019-07-31, 2019-08-02}. */
public final class Spans {
  private Spans() {}

  /** Consecutive days, both ends included. */
  public record Span(LocalDate first, LocalDate last) {
    /** Reads what {@link #toString} gives. */
    public static Span parse(String text) {
      String[] ends = text.split("\\.\\.", 2);
      return new Span(LocalDate.parse(ends[0]), LocalDate.parse(ends[ends.length - 1]));
    }

    public List<LocalDate> days() {
      return last.isBefore(first) ? List.of() : first.datesUntil(last.plusDays(1)).toList();
    }

    @Override
    public String toString() {
      return first.equals(last) ? first.toString() : first + ".." + last;
    }
  }

  public static List<Span> of(Collection<LocalDate> days) {
    Deque<Span> spans = new ArrayDeque<>();
    for (LocalDate day : new TreeSet<>(days)) {
      boolean follows = !spans.isEmpty() && spans.getLast().last.plusDays(1).equals(day);
      spans.add(new Span(follows ? spans.removeLast().first : day, day));
    }
    return List.copyOf(spans);
  }

  public static List<String> texts(Collection<LocalDate> days) {
    return of(days).stream().map(Span::toString).toList();
  }

  /** The days among {@code periods} as spans, then the longer periods. */
  public static List<String> ofPeriods(Collection<Period> periods) {
    List<String> texts =
        new ArrayList<>(
            texts(
                periods.stream()
                    .filter(period -> period.grain() == Grain.DAY)
                    .map(Period::firstDay)
                    .toList()));
    periods.stream()
        .filter(period -> period.grain() != Grain.DAY)
        .sorted(Comparator.comparing(Period::grain).thenComparingLong(Period::start))
        .forEach(period -> texts.add(period.toString()));
    return texts;
  }

  public static String describe(Collection<LocalDate> days) {
    return String.join(", ", texts(days));
  }
}
