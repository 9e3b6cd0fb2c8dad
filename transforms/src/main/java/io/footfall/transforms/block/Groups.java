package io.footfall.transforms.block;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * A block's rows, numbered by group. Numbers lie below {@link #count}, and some may be unused.
 *
 * <pre>{@code
 * Groups.by(visits, List.of("area")).forEach((rows, group) -> write(visits.select(rows)));
 * }</pre>
 */
public final class Groups {
  private final int[] groupOfRow;
  private final int count;

  public Groups(int[] groupOfRow, int count) {
    this.groupOfRow = groupOfRow;
    this.count = count;
  }

  /** Groups rows that are equal in the named columns, NULL being equal to NULL as in SQL. */
  public static Groups by(Block block, List<String> columns) {
    if (columns.isEmpty()) {
      return new Groups(new int[block.size()], 1);
    }
    if (columns.size() == 1) {
      return by(block.column(columns.getFirst()));
    }
    // Each column adds a digit to a row's key. Keys are renumbered only when they would overflow.
    long[] keys = new long[block.size()];
    long range = 1;
    for (String name : columns) {
      Groups digits = by(block.column(name));
      if (range > Long.MAX_VALUE / digits.count) {
        Groups dense = number(keys);
        Arrays.setAll(keys, row -> dense.groupOfRow[row]);
        range = dense.count;
      }
      for (int row = 0; row < keys.length; row++) {
        keys[row] = keys[row] * digits.count + digits.groupOfRow[row];
      }
      range *= digits.count;
    }
    return number(keys);
  }

  /** Groups rows by one column. Group 0 is that of NULL. */
  public static Groups by(Column column) {
    int[] groups = new int[column.size()];
    return switch (column) {
      case TextColumn text -> {
        int[] codes = text.codes();
        for (int row = 0; row < groups.length; row++) {
          groups[row] = codes[row] + 1;
        }
        yield new Groups(groups, text.dictionary().size() + 1);
      }
      case NumberColumn numbers -> {
        Groups values = number(numbers.values());
        for (int row = 0; row < groups.length; row++) {
          groups[row] = numbers.isNull(row) ? 0 : values.groupOfRow[row] + 1;
        }
        yield new Groups(groups, values.count + 1);
      }
    };
  }

  private static Groups number(long[] keys) {
    Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    numbers.defaultReturnValue(-1);
    int[] groups = new int[keys.length];
    for (int row = 0; row < keys.length; row++) {
      if (row > 0 && keys[row] == keys[row - 1]) {
        groups[row] = groups[row - 1];
      } else {
        int known = numbers.putIfAbsent(keys[row], numbers.size());
        groups[row] = known < 0 ? numbers.size() - 1 : known;
      }
    }
    return new Groups(groups, numbers.size());
  }

  public int count() {
    return count;
  }

  public int[] groupOfRow() {
    return groupOfRow;
  }

  /**
   * Rows in the order of their groups, and within each group in the order they had.
   *
   * @param ends for each group, where among the rows it ends
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Sorted(int[] rows, int[] ends) {}

  public Sorted sort(int[] rows) {
    if (count == 1) {
      return new Sorted(rows, new int[] {rows.length});
    }
    int[] next = new int[count];
    for (int row : rows) {
      next[groupOfRow[row]]++;
    }
    for (int group = 0, start = 0; group < count; group++) {
      int size = next[group];
      next[group] = start;
      start += size;
    }
    int[] sorted = new int[rows.length];
    for (int row : rows) {
      sorted[next[groupOfRow[row]]++] = row;
    }
    return new Sorted(sorted, next);
  }

  static int[] upTo(int count) {
    int[] numbers = new int[count];
    for (int i = 0; i < count; i++) {
      numbers[i] = i;
    }
    return numbers;
  }

  /** Gives the rows and number of each group that has rows. */
  public void forEach(ObjIntConsumer<int[]> action) {
    Sorted sorted = sort(upTo(groupOfRow.length));
    for (int group = 0, from = 0; group < count; from = sorted.ends[group++]) {
      if (sorted.ends[group] > from) {
        action.accept(Arrays.copyOfRange(sorted.rows, from, sorted.ends[group]), group);
      }
    }
  }
}
