package io.footfall.transforms.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.testing.EdgeCaseValues;
import io.footfall.transforms.testing.Row;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.beam.sdk.util.CoderUtils;
import org.junit.jupiter.api.Test;

class BlockCoderTest {
  private static final List<Field> FIELDS = List.of(Field.bigint("n", ""), Field.string("t", ""));

  @Property(seed = "1", tries = 200)
  void rowsSurviveEncoding(@ForAll Random random, @ForAll @IntRange(max = 700) int size)
      throws IOException {
    List<Row> rows = EdgeCaseValues.rows(random, size);

    Batch copy =
        CoderUtils.clone(new Batch.BatchCoder(), new Batch("北京", "7", Row.block(FIELDS, rows)));

    assertThat(List.of(copy.source(), copy.group())).containsExactly("北京", "7");
    assertThat(copy.rows().names()).containsExactly("n", "t");
    assertThat(Row.in(copy.rows())).isEqualTo(rows);
  }

  @Test
  void aFewRowsOfALargeBlockTravelWithoutItsOtherStrings() throws IOException {
    List<Row> rows = IntStream.range(0, 10_000).mapToObj(i -> Row.of(i, "page " + i)).toList();

    byte[] bytes =
        CoderUtils.encodeToByteArray(
            BlockCoder.of(), Row.block(FIELDS, rows).select(new int[] {9_999, -1, 5, 9_999}));

    assertThat(bytes).hasSizeLessThan(150);
    assertThat(Row.in(CoderUtils.decodeFromByteArray(BlockCoder.of(), bytes)))
        .containsExactly(rows.get(9_999), Row.of(null, null), rows.get(5), rows.get(9_999));
  }

  @Test
  void aConstantColumnOfNumbersTakesNoBytesPerRow() throws IOException {
    Block block = Block.ofSize(10_000).with("n", NumberColumn.generate(10_000, row -> 1L << 40));

    assertThat(CoderUtils.encodeToByteArray(BlockCoder.of(), block)).hasSizeLessThan(100);
  }
}
