package io.footfall.transforms.aggregate;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.count.Cube;
import io.footfall.transforms.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The periods of a block of counts, from which text columns are derived once per period. */
public final class PeriodColumn {
  private final List<Period> periods = new ArrayList<>();
  private final int[] periodIndexes;

  /** {@code counts} are ordered by period. */
  public PeriodColumn(Block counts) {
    long[] codes = counts.numbers(Cube.PERIOD).values();
    periodIndexes = new int[codes.length];
    for (int row = 0; row < codes.length; row++) {
      if (row == 0 || codes[row] != codes[row - 1]) {
        periods.add(Cube.period(codes[row]));
      }
      periodIndexes[row] = periods.size() - 1;
    }
  }

  public TextColumn format(Function<Period, String> formatter) {
    return TextColumn.of(periods.stream().map(formatter).toList()).select(periodIndexes);
  }
}
