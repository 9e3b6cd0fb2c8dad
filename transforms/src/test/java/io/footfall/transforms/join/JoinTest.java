package io.footfall.transforms.join;

import static io.footfall.transforms.failure.ErrorCode.DUPLICATE_KEY;
import static io.footfall.transforms.testing.Failures.assertFails;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.testing.Pipelines;
import io.footfall.transforms.testing.Row;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class JoinTest {
  private static final List<Field> FIELDS =
      List.of(Field.bigint("id", ""), Field.string("value", ""));
  private static final Join JOIN =
      Join.on("id", new Join.Side("chat", FIELDS), new Join.Side("text", FIELDS));

  @Test
  void theSameIdInTwoMonthsJoinsItsOwnMonthsText(TestPipeline pipeline) {
    PAssert.that(
            join(
                pipeline,
                batch("chat", "June", Row.of(7, "ann")),
                batch("text", "July", Row.of(7, "/july")),
                batch("chat", "July", Row.of(8, "cy")),
                batch("chat", "July", Row.of(7, "bo")),
                batch("text", "June", Row.of(7, "/june"))))
        .containsInAnyOrder(Row.of("ann", "/june"), Row.of("bo", "/july"), Row.of("cy", null));
    pipeline.run();
  }

  @Test
  void rowsWithoutAPartnerStayEvenWhereTheOtherSideIsAbsent(TestPipeline pipeline) {
    PAssert.that(
            join(
                pipeline,
                batch("chat", "June", Row.of(1, "ann")),
                batch("text", "July", Row.of(1, "/july"))))
        .containsInAnyOrder(Row.of("ann", null), Row.of(null, "/july"));
    pipeline.run();
  }

  @Test
  void aNullKeyMatchesNeitherNullNorZero(TestPipeline pipeline) {
    PAssert.that(
            join(
                pipeline,
                batch("chat", "June", Row.of(null, "ann"), Row.of(0, "bo"), Row.of(0, "cy")),
                batch("text", "June", Row.of(null, "/a"), Row.of(null, "/b"), Row.of(0, "/zero"))))
        .containsInAnyOrder(
            Row.of("ann", null),
            Row.of("bo", "/zero"),
            Row.of("cy", "/zero"),
            Row.of(null, "/a"),
            Row.of(null, "/b"));
    pipeline.run();
  }

  @Test
  void aKeyThatIsOnTheRightTwiceIsRefused(TestPipeline pipeline) {
    join(pipeline, batch("text", "June", Row.of(7, "/a")), batch("text", "June", Row.of(7, "/b")));

    assertFails(DUPLICATE_KEY, pipeline::run).contains("June", "id 7");
  }

  private static Batch batch(String side, String group, Row... rows) {
    return new Batch(side, group, Row.block(FIELDS, rows));
  }

  private static PCollection<Row> join(Pipeline pipeline, Batch... batches) {
    return Pipelines.batches(pipeline, List.of(batches))
        .apply(JOIN)
        .apply(FlatMapElements.into(TypeDescriptor.of(Row.class)).via(JoinTest::pairs));
  }

  private static List<Row> pairs(Joined joined) {
    TextColumn left = joined.left().text("value");
    TextColumn right = joined.right().text("value");
    TextColumn matched = right.select(joined.matchesOf(IntStream.range(0, left.size()).toArray()));
    return Stream.concat(
            IntStream.range(0, left.size())
                .mapToObj(row -> Row.of(left.value(row), matched.value(row))),
            Arrays.stream(joined.orphans()).mapToObj(row -> Row.of(null, right.value(row))))
        .toList();
  }
}
