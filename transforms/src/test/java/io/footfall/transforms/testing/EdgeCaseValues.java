package io.footfall.transforms.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Values that loaders are known to merge, truncate or corrupt. */
public final class EdgeCaseValues {
  private EdgeCaseValues() {}

  /** All differ from each other. One is NULL. */
  public static List<String> texts() {
    return Arrays.asList(
        null,
        "",
        "abc",
        "ABC",
        "abc ",
        "null",
        "\\N",
        "-1",
        "北京😀",
        "tab\t line\n\r \001 \0 ' \" \\ ?",
        "u".repeat(60_000),
        "u".repeat(4000) + "1",
        "u".repeat(4000) + "2");
  }

  /** Rows of a number and a text, with repeats, NULLs and the extremes of both. */
  public static List<Row> rows(Random random, int count) {
    List<String> texts = texts();
    List<Long> edges = Arrays.asList(null, 0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 32);
    int shift = random.nextInt(Long.SIZE);
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      Long number =
          random.nextInt(count) < 2
              ? edges.get(random.nextInt(edges.size()))
              : Long.valueOf(random.nextLong() >> shift);
      rows.add(
          Row.of(
              number,
              random.nextInt(count) < 9
                  ? texts.get(random.nextInt(texts.size()))
                  : "v" + random.nextInt(count)));
    }
    return rows;
  }
}
