package io.footfall.transforms.block;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Integers of up to 64 bits. A NULL row holds 0 among the values. */
public final class NumberColumn implements Column {
  private static final long serialVersionUID = 1;

  private final long[] values;
  private final BitSet nulls;

  NumberColumn(long[] values, BitSet nulls) {
    this.values = values;
    this.nulls = nulls;
  }

  public static NumberColumn of(long... values) {
    return new NumberColumn(values, new BitSet());
  }

  public static NumberColumn generate(int rows, IntToLongFunction valueOfRow) {
    long[] values = new long[rows];
    Arrays.setAll(values, valueOfRow);
    return of(values);
  }

  static NumberColumn concat(List<NumberColumn> columns) {
    long[] values = new long[columns.stream().mapToInt(NumberColumn::size).sum()];
    BitSet nulls = new BitSet();
    int filled = 0;
    for (NumberColumn column : columns) {
      int first = filled;
      column.nulls.stream().forEach(row -> nulls.set(first + row));
      System.arraycopy(column.values, 0, values, first, column.size());
      filled += column.size();
    }
    return new NumberColumn(values, nulls);
  }

  public long[] values() {
    return values;
  }

  /** Changes each value. NULL stays NULL. */
  public NumberColumn map(LongUnaryOperator change) {
    long[] changed = new long[values.length];
    Arrays.setAll(changed, row -> isNull(row) ? 0 : change.applyAsLong(values[row]));
    return new NumberColumn(changed, nulls);
  }

  BitSet nulls() {
    return nulls;
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public boolean isNull(int row) {
    return nulls.get(row);
  }

  @Override
  public @Nullable Long value(int row) {
    return isNull(row) ? null : values[row];
  }

  @Override
  public NumberColumn select(int[] rows) {
    long[] selected = new long[rows.length];
    BitSet selectedNulls = new BitSet();
    boolean hasNulls = !nulls.isEmpty();
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] < 0 || (hasNulls && nulls.get(rows[i]))) {
        selectedNulls.set(i);
      } else {
        selected[i] = values[rows[i]];
      }
    }
    return new NumberColumn(selected, selectedNulls);
  }

  @Override
  public int[] hashes() {
    int[] hashes = new int[values.length];
    Arrays.setAll(hashes, row -> (int) HashCommon.mix(values[row]));
    return hashes;
  }

  /** Collects rows. */
  public static final class Builder {
    private final LongArrayList values = new LongArrayList();
    private final BitSet nulls = new BitSet();

    public void add(long value) {
      values.add(value);
    }

    public void addNull() {
      nulls.set(values.size());
      values.add(0);
    }

    public NumberColumn build() {
      return new NumberColumn(values.toLongArray(), nulls);
    }
  }
}
