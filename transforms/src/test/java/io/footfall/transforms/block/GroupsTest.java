package io.footfall.transforms.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.testing.EdgeCaseValues;
import io.footfall.transforms.testing.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class GroupsTest {
  private static final List<Field> FIELDS = List.of(Field.bigint("n", ""), Field.string("t", ""));

  @Property(seed = "1", tries = 200)
  void rowsShareAGroupExactlyWhenTheyAreEqual(
      @ForAll Random random,
      @ForAll @IntRange(max = 80) int size,
      @ForAll @IntRange(max = 2) int columns) {
    Block block = Row.block(FIELDS, EdgeCaseValues.rows(random, size));

    assertGroupedByValue(block.project(block.names().subList(2 - columns, 2)));
  }

  @Test
  void manyWideColumnsDoNotOverflowIntoOneGroup() {
    // With NULL each column has 256 groups, so the first of nine would fall out of 64 bits.
    Block block = Block.ofSize(510).with("first", NumberColumn.generate(510, row -> row / 2));
    for (int column = 0; column < 9; column++) {
      block = block.with("c" + column, NumberColumn.generate(510, row -> row % 255));
    }

    assertGroupedByValue(block);
  }

  @Test
  void nullIsNotZero() {
    assertGroupedByValue(
        Row.block(FIELDS, Row.of(null, ""), Row.of(0, ""), Row.of(0, null), Row.of(null, "")));
  }

  private static void assertGroupedByValue(Block block) {
    Map<List<Object>, List<Integer>> expected = new HashMap<>();
    for (int row = 0; row < block.size(); row++) {
      expected.computeIfAbsent(block.row(row), value -> new ArrayList<>()).add(row);
    }
    List<List<Integer>> groups = new ArrayList<>();
    Groups.by(block, block.names())
        .forEach((rows, group) -> groups.add(Arrays.stream(rows).boxed().toList()));
    assertThat(groups).containsExactlyInAnyOrderElementsOf(expected.values());
  }
}
