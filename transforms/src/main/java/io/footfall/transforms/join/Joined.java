package io.footfall.transforms.join;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.failure.ErrorCode;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;

/**
 * One group's rows from the two sides of a {@link Join}, and how they pair up.
 *
 * @param matches for each left row, the right row with its key, or NULL
 */
public record Joined(GroupKey group, Block left, Block right, NumberColumn matches)
    implements Serializable {

  /** Pairs two blocks on a column of integers that is unique on the right. */
  public static Joined of(GroupKey group, Block left, Block right, String key) {
    NumberColumn rightKeys = right.numbers(key);
    Long2IntOpenHashMap rowOfKey = new Long2IntOpenHashMap(right.size());
    rowOfKey.defaultReturnValue(-1);
    for (int row = 0; row < right.size(); row++) {
      if (!rightKeys.isNull(row) && rowOfKey.put(rightKeys.values()[row], row) >= 0) {
        throw ErrorCode.DUPLICATE_KEY.toException(
            "Two rows to be joined to %s have %s %d, so the match is ambiguous. Remove one.",
            group.name(), key, rightKeys.values()[row]);
      }
    }
    NumberColumn leftKeys = left.numbers(key);
    NumberColumn.Builder matches = new NumberColumn.Builder();
    for (int row = 0; row < left.size(); row++) {
      int match = leftKeys.isNull(row) ? -1 : rowOfKey.get(leftKeys.values()[row]);
      if (match < 0) {
        matches.addNull();
      } else {
        matches.add(match);
      }
    }
    return new Joined(group, left, right, matches.build());
  }

  /** The right row of each of {@code leftRows}, or -1: {@link Block#select} makes NULLs of that. */
  public int[] matchesOf(int[] leftRows) {
    return Arrays.stream(leftRows)
        .map(row -> matches.isNull(row) ? -1 : (int) matches.values()[row])
        .toArray();
  }

  /** The right rows that {@code leftRows} match, each once. */
  public int[] rightRowsOf(int[] leftRows) {
    BitSet matched = new BitSet();
    Arrays.stream(matchesOf(leftRows)).filter(row -> row >= 0).forEach(matched::set);
    return matched.stream().toArray();
  }

  /** The right rows that no left row matches. */
  public int[] orphans() {
    int[] matched = rightRowsOf(left.rowsWhere(row -> true));
    return right.rowsWhere(row -> Arrays.binarySearch(matched, row) < 0);
  }
}
