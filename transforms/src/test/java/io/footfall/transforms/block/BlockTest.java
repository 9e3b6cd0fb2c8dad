package io.footfall.transforms.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.transforms.testing.EdgeCaseValues;
import io.footfall.transforms.testing.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BlockTest {
  private static final List<Field> FIELDS = List.of(Field.bigint("n", ""), Field.string("t", ""));

  @Property(seed = "1", tries = 100)
  void concatenationKeepsAllRowsInOrder(
      @ForAll Random random, @ForAll @IntRange(max = 300) int size) {
    List<Row> rows = EdgeCaseValues.rows(random, size);
    int splitIndex = random.nextInt(size + 1);

    Block both =
        Block.concat(
            List.of(
                Row.block(FIELDS, rows.subList(0, splitIndex)),
                Row.block(FIELDS, rows.subList(splitIndex, size))));

    assertThat(Row.in(both)).isEqualTo(rows);
  }

  @Property(seed = "2", tries = 50)
  void equalValuesHashToTheSamePartInAnyBlock(
      @ForAll Random random, @ForAll @IntRange(min = 1, max = 9) int parts) {
    List<Row> rows = EdgeCaseValues.rows(random, 60);
    List<String> by = List.of("t", "n");
    int[] partOfRow = Row.block(FIELDS, rows).hashPartition(by, parts).groupOfRow();

    for (int row = 0; row < rows.size(); row++) {
      assertThat(partOfRow[row])
          .isBetween(0, parts - 1)
          .isEqualTo(Row.block(FIELDS, rows.get(row)).hashPartition(by, parts).groupOfRow()[0]);
    }
  }

  @Test
  void selectingRowMinusOneGivesNulls() {
    Block block = Row.block(FIELDS, Row.of(1, "a"), Row.of(2, "b"));

    assertThat(Row.in(block.select(new int[] {1, -1, 1})))
        .containsExactly(Row.of(2, "b"), Row.of(null, null), Row.of(2, "b"));
  }

  @Test
  void aRejectedRowLeavesTheBuilderUnchanged() {
    BlockBuilder builder = new BlockBuilder(FIELDS);

    assertThatThrownBy(() -> builder.addRow(List.of(1, 2)))
        .isInstanceOf(IllegalArgumentException.class);
    builder.addRow(List.of(3.0, "a"));

    assertThat(Row.in(builder.build())).containsExactly(Row.of(3, "a"));
  }

  @Property(seed = "3", tries = 50)
  void sortedRowsDoNotDependOnTheInputOrder(@ForAll Random random) {
    List<Row> rows = new ArrayList<>(EdgeCaseValues.rows(random, 60));
    Block sorted = Row.block(FIELDS, rows).sortRows();
    Collections.shuffle(rows, random);

    assertThat(Row.block(FIELDS, rows).sortRows()).isEqualTo(sorted);
    assertThat(Row.in(sorted)).containsExactlyInAnyOrderElementsOf(rows);
  }

  @Test
  void aColumnOfAnotherLengthIsRefused() {
    assertThatThrownBy(() -> Block.ofSize(2).with("n", NumberColumn.of(1)))
        .hasMessage("n has 1 rows, not 2");
  }

  @Test
  void textsShareACodeOnlyWhenTheirBytesAreEqual() {
    // Enough values for some to share a 32-bit hash.
    List<String> values = IntStream.range(0, 300_000).mapToObj(Integer::toString).toList();

    TextColumn twice = TextColumn.of(Stream.of(1, 2).flatMap(_ -> values.stream()).toList());

    assertThat(twice.dictionary().size()).isEqualTo(values.size());
    assertThat(twice.value(values.size() + 7)).isEqualTo("7");
  }

  @Test
  void aReplacementMergesWithRowsThatAlreadyHoldIt() {
    TextColumn replaced =
        TextColumn.of(Arrays.asList("a", null, "b")).replace(row -> row == 1, "b");

    assertThat(replaced.value(0)).isEqualTo("a");
    assertThat(replaced.codes()[1]).isEqualTo(replaced.codes()[2]);
  }
}
