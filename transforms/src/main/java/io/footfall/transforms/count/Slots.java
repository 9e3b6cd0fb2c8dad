package io.footfall.transforms.count;

import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.util.Arrays;
import java.util.List;

/**
 * Divides a day into 24 slots, a year into 12 or a week into one, so that any period within it is a
 * bit mask of slots.
 */
final class Slots {
  /** A month, a quarter and a year. */
  static final int MAX_ENCLOSING_PERIODS = 3;

  private final long start;
  private final byte[] slotOfHour;

  /** The code in results of each period to count. There are at most 25. */
  final long[] codes;

  /**
   * The indexes of the periods that contain each slot, {@link #MAX_ENCLOSING_PERIODS} to a slot.
   * Where there are fewer, the rest hold the index past the last period.
   */
  final int[] enclosingPeriods;

  /** For each of {@link #enclosingPeriods}, the slots of that period. */
  final int[] enclosingMasks;

  /** For each slot, a bit for each period that holds it. */
  private final int[] periodsOfSlot;

  Slots(Period span, List<Period> periods) {
    start = span.start();
    slotOfHour = new byte[(int) (span.end() - start)];
    if (span.grain() == Grain.DAY) {
      for (byte hour = 0; hour < slotOfHour.length; hour++) {
        slotOfHour[hour] = hour;
      }
    } else if (span.grain() == Grain.YEAR) {
      for (byte slot = 0; slot < 12; slot++) {
        Period month = Grain.MONTH.of(span.firstDay().plusMonths(slot));
        Arrays.fill(slotOfHour, (int) (month.start() - start), (int) (month.end() - start), slot);
      }
    }
    codes = periods.stream().mapToLong(Cube::code).toArray();
    periodsOfSlot = new int[of(span.end() - 1) + 1];
    enclosingPeriods = new int[periodsOfSlot.length * MAX_ENCLOSING_PERIODS];
    enclosingMasks = new int[enclosingPeriods.length];
    Arrays.fill(enclosingPeriods, periods.size());
    for (int period = 0; period < periods.size(); period++) {
      int first = of(periods.get(period).start());
      int last = of(periods.get(period).end() - 1);
      for (int slot = first; slot <= last; slot++) {
        int at = slot * MAX_ENCLOSING_PERIODS + Integer.bitCount(periodsOfSlot[slot]);
        enclosingPeriods[at] = period;
        enclosingMasks[at] = (2 << last) - (1 << first);
        periodsOfSlot[slot] |= 1 << period;
      }
    }
  }

  /** A bit for each period that contains any of {@code slots}. */
  int periodsOf(int slots) {
    int periods = 0;
    for (int remainingBits = slots; remainingBits != 0; remainingBits &= remainingBits - 1) {
      periods |= periodsOfSlot[Integer.numberOfTrailingZeros(remainingBits)];
    }
    return periods;
  }

  byte of(long hour) {
    return slotOfHour[(int) (hour - start)];
  }
}
