package io.footfall.transforms.count;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Counts one block of rows for every grouping and every period of a frame.
 *
 * <p>Rows are visited group by group, where a group is one combination of dimension values. For
 * each counted value the kernel keeps a bit mask of the time slots in which it occurs in the
 * current group. When a bit is new, the value adds 1 to every period that holds this slot and none
 * of the slots seen before. So one pass serves all grains, and as values are dictionary codes, the
 * masks are a plain array and nothing is hashed.
 */
public final class Kernel {
  private final Cube cube;
  private final Slots slots;
  private final Block block;
  private final byte[] slotOfRow;
  private final List<Counter> counters = new ArrayList<>();

  private final @Nullable RowCounter rowCounter;

  /** When pruning, marks the rows that incremented a count or created a result row. */
  private final boolean @Nullable [] retainedRows;

  private final IntArrayList representativeRows = new IntArrayList();
  private final IntArrayList groupings = new IntArrayList();
  private final LongArrayList periods = new LongArrayList();

  /** Identifies the current group, in its upper 32 bits. */
  private long groupId;

  private Kernel(
      Cube cube,
      Frame frame,
      Block block,
      List<String> counted,
      boolean @Nullable [] retainedRows) {
    this.cube = cube;
    this.slots = frame.slots(cube);
    this.block = block;
    this.retainedRows = retainedRows;
    long[] hours = block.numbers(cube.hour()).values();
    slotOfRow = new byte[hours.length];
    for (int row = 0; row < hours.length; row++) {
      slotOfRow[row] = slots.of(hours[row]);
    }
    counted.forEach(name -> counters.add(new Counter(name)));
    rowCounter = retainedRows == null && cube.countsRowsWith(counted) ? new RowCounter() : null;
    Map<@Nullable String, int[]> rowsByCondition = new HashMap<>();
    for (int position = 0; position < cube.groupings().size(); position++) {
      Cube.Grouping grouping = cube.groupings().get(position);
      countGrouping(
          position,
          rowsByCondition.computeIfAbsent(grouping.condition(), _ -> grouping.rowsOf(block)));
    }
  }

  /**
   * Counts the {@code counted} subset of the cube's counted columns. The results hold 0 for the
   * others.
   */
  public static Block count(Cube cube, Frame frame, Block block, List<String> counted) {
    return new Kernel(cube, frame, block, counted, null).results();
  }

  /** Drops the rows that change no distinct count of {@code counted} and create no result row. */
  static Block prune(Cube cube, Frame frame, Block block, String counted) {
    boolean[] retainedRows = new boolean[block.size()];
    var _ = new Kernel(cube, frame, block, List.of(counted), retainedRows);
    return block.filter(row -> retainedRows[row]);
  }

  /** Makes each row count as {@code weight} rows. */
  static Block withWeight(Block block, long weight) {
    long[] weights = new long[block.size()];
    Arrays.fill(weights, weight);
    return block.with(Cube.ROWS, NumberColumn.of(weights));
  }

  private void countGrouping(int position, int[] candidates) {
    Groups.Sorted groups =
        Groups.by(block, cube.groupings().get(position).dimensions()).sort(candidates);
    int[] rows = groups.rows();
    int from = 0;
    for (int to : groups.ends()) {
      if (to > from) {
        countGroup(position, rows, from, to);
      }
      from = to;
    }
  }

  private void countGroup(int grouping, int[] rows, int from, int to) {
    groupId += 1L << Integer.SIZE;
    if (retainedRows != null) {
      markFirstOfEachSlot(retainedRows, rows, from, to);
    }
    // A group has a result row wherever it has rows, even if all their values are NULL.
    int present = 0;
    for (Counter counter : counters) {
      present = counter.count(rows, from, to);
    }
    if (rowCounter != null) {
      rowCounter.count(rows, from, to, present);
    }
    for (int remainingBits = slots.periodsOf(present);
        remainingBits != 0;
        remainingBits &= remainingBits - 1) {
      int period = Integer.numberOfTrailingZeros(remainingBits);
      representativeRows.add(rows[from]);
      groupings.add(grouping);
      periods.add(slots.codes[period]);
      for (int i = 0; i < counters.size(); i++) {
        counters.get(i).emit(period);
      }
    }
  }

  private void markFirstOfEachSlot(boolean[] marks, int[] rows, int from, int to) {
    int present = 0;
    for (int i = from; i < to; i++) {
      int bit = 1 << slotOfRow[rows[i]];
      marks[rows[i]] |= (present & bit) == 0;
      present |= bit;
    }
  }

  private Block results() {
    int size = periods.size();
    Block results =
        Block.ofSize(size)
            .with(Cube.GROUPING, NumberColumn.generate(size, groupings::getInt))
            .with(Cube.PERIOD, NumberColumn.of(periods.toLongArray()));
    for (String dimension : cube.dimensions()) {
      boolean[] grouped = new boolean[cube.groupings().size()];
      for (int grouping = 0; grouping < grouped.length; grouping++) {
        grouped[grouping] = cube.groupings().get(grouping).dimensions().contains(dimension);
      }
      int[] rows = new int[size];
      for (int i = 0; i < size; i++) {
        rows[i] = grouped[groupings.getInt(i)] ? representativeRows.getInt(i) : -1;
      }
      results = results.with(dimension, block.column(dimension).select(rows));
    }
    for (String measure : cube.measures()) {
      results = results.with(measure, NumberColumn.of(new long[size]));
    }
    if (rowCounter != null) {
      results = results.with(Cube.ROWS, rowCounter.results.build());
    }
    for (Counter counter : counters) {
      results = results.with(Cube.countOf(counter.column), counter.results.build());
    }
    return results;
  }

  /** Counts rows. Where the block has {@link Cube#ROWS}, each stands for that many. */
  private final class RowCounter {
    private final long[] weights;
    private final long[] bySlot = new long[Integer.SIZE];
    private final long[] byPeriod = new long[slots.codes.length + 1];
    private final NumberColumn.Builder results = new NumberColumn.Builder();

    RowCounter() {
      weights = (block.has(Cube.ROWS) ? block : withWeight(block, 1)).numbers(Cube.ROWS).values();
    }

    /** Counts a group's rows, and emits a result for each period that holds any of them. */
    void count(int[] rows, int from, int to, int present) {
      for (int i = from; i < to; i++) {
        bySlot[slotOfRow[rows[i]]] += weights[rows[i]];
      }
      for (int remainingBits = present; remainingBits != 0; remainingBits &= remainingBits - 1) {
        int slot = Integer.numberOfTrailingZeros(remainingBits);
        for (int level = 0; level < Slots.MAX_ENCLOSING_PERIODS; level++) {
          byPeriod[slots.enclosingPeriods[slot * Slots.MAX_ENCLOSING_PERIODS + level]] +=
              bySlot[slot];
        }
        bySlot[slot] = 0;
      }
      for (int remainingBits = slots.periodsOf(present);
          remainingBits != 0;
          remainingBits &= remainingBits - 1) {
        int period = Integer.numberOfTrailingZeros(remainingBits);
        results.add(byPeriod[period]);
        byPeriod[period] = 0;
      }
    }
  }

  /** Counts one column. */
  private final class Counter {
    private static final int SLOT_BITS = 5;

    private final String column;

    /** Per row: its value's code above its slot, so that a row costs one fetch. */
    private final int[] cells;

    /** Per value: the ID of the last group that had it, and its slot mask in that group. */
    private final long[] seen;

    private final int[] counts = new int[slots.codes.length + 1];
    private final NumberColumn.Builder results = new NumberColumn.Builder();

    Counter(String column) {
      Groups values = Groups.by(block.column(column));
      Objects.checkIndex(values.count(), 1 << (Integer.SIZE - SLOT_BITS));
      this.column = column;
      this.cells = values.groupOfRow();
      for (int row = 0; row < cells.length; row++) {
        cells[row] = cells[row] << SLOT_BITS | slotOfRow[row];
      }
      this.seen = new long[values.count()];
      // NULL is marked as seen in every slot, so it is never counted.
      seen[0] = Long.MAX_VALUE;
    }

    /** Returns the slots that the rows are in. No branch here depends on the data. */
    int count(int[] rows, int from, int to) {
      long groupId = Kernel.this.groupId;
      int[] enclosingPeriods = slots.enclosingPeriods;
      int[] masks = slots.enclosingMasks;
      int present = 0;
      for (int i = from; i < to; i++) {
        int cell = cells[rows[i]];
        int value = cell >>> SLOT_BITS;
        int slot = cell & ((1 << SLOT_BITS) - 1);
        long newer = seen[value] - groupId;
        long mask = newer & ~(newer >> 63);
        seen[value] = groupId + (mask | 1L << slot);
        present |= 1 << slot;
        int at = slot * Slots.MAX_ENCLOSING_PERIODS;
        counts[enclosingPeriods[at]] += isZero(mask & masks[at]);
        counts[enclosingPeriods[at + 1]] += isZero(mask & masks[at + 1]);
        counts[enclosingPeriods[at + 2]] += isZero(mask & masks[at + 2]);
        if (retainedRows != null) {
          retainedRows[rows[i]] |= (mask >> slot & 1) == 0;
        }
      }
      return present;
    }

    private static int isZero(long bits) {
      return (int) ((bits - 1) >>> 63);
    }

    void emit(int period) {
      results.add(counts[period]);
      counts[period] = 0;
    }
  }
}
