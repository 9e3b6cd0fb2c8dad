package io.footfall.transforms.join;

import static io.footfall.transforms.failure.ErrorCode.DUPLICATE_KEY;
import static io.footfall.transforms.testing.BeamRows.createRows;
import static io.footfall.transforms.testing.BeamRows.rowOf;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class JoinLookupTest {
  private static final Schema VISIT =
      Schema.builder()
          .addNullableInt32Field("city_id")
          .addArrayField("pages", FieldType.STRING)
          .build();
  private static final Schema CITY =
      Schema.builder().addStringField("city").addNullableInt64Field("city_id").build();
  private static final Schema JOINED =
      Schema.builder().addFields(VISIT.getFields()).addNullableStringField("city").build();

  @Test
  void keepsEveryInputRowAndMatchesNoNullKey(TestPipeline pipeline) {
    PCollection<Row> cities =
        createRows(
            pipeline,
            CITY,
            rowOf(CITY, "Oslo", 0L),
            rowOf(CITY, "Lima", 9L),
            rowOf(CITY, "A", null),
            rowOf(CITY, "B", null));

    PCollection<Row> joined =
        createRows(
                pipeline,
                VISIT,
                rowOf(VISIT, 0, List.of("/a", "/b")),
                rowOf(VISIT, 2, List.of()),
                rowOf(VISIT, null, List.of()))
            .apply(JoinLookup.of(cities).using("city_id"));

    assertThat(joined.getSchema()).isEqualTo(JOINED);
    PAssert.that(joined)
        .containsInAnyOrder(
            rowOf(JOINED, 0, List.of("/a", "/b"), "Oslo"),
            rowOf(JOINED, 2, List.of(), null),
            rowOf(JOINED, null, List.of(), null));
    pipeline.run();
  }

  @Test
  void joinsALargeLookupAndASkewedKeyInShards(TestPipeline pipeline) {
    Row[] cities =
        IntStream.range(0, 40)
            .mapToObj(id -> rowOf(CITY, "city " + id, (long) id))
            .toArray(Row[]::new);
    List<Row> visits = new ArrayList<>();
    List<Row> expected = new ArrayList<>();
    for (int index = 0; index < 120; index++) {
      int id = index < 60 ? index : 7;
      visits.add(rowOf(VISIT, id, List.of("/" + index / 2)));
      expected.add(rowOf(JOINED, id, List.of("/" + index / 2), id < 40 ? "city " + id : null));
    }

    PAssert.that(
            createRows(pipeline, VISIT, visits.toArray(Row[]::new))
                .apply(
                    JoinLookup.of(createRows(pipeline, CITY, cities))
                        .using("city_id")
                        .withRowsPerTask(8)))
        .containsInAnyOrder(expected);
    pipeline.run();
  }

  @Test
  void anEmptyLookupGivesNulls(TestPipeline pipeline) {
    PAssert.that(
            createRows(pipeline, VISIT, rowOf(VISIT, 1, List.of()))
                .apply(JoinLookup.of(createRows(pipeline, CITY)).using("city_id")))
        .containsInAnyOrder(rowOf(JOINED, 1, List.of(), null));
    pipeline.run();
  }

  @Test
  void comparesACompositeKeyByValue(TestPipeline pipeline) {
    Schema key = Schema.builder().addDecimalField("price").addStringField("unit").build();
    Schema label =
        Schema.builder().addFields(key.getFields()).addNullableStringField("label").build();
    BigDecimal price = new BigDecimal("1.50");
    PCollection<Row> labels =
        createRows(pipeline, label, rowOf(label, new BigDecimal("1.5"), "EUR", "cheap"));

    PAssert.that(
            createRows(pipeline, key, rowOf(key, price, "EUR"), rowOf(key, price, "eur"))
                .apply(JoinLookup.of(labels).using("price", "unit")))
        .containsInAnyOrder(rowOf(label, price, "EUR", "cheap"), rowOf(label, price, "eur", null));
    pipeline.run();
  }

  @Test
  void refusesADuplicateLookupKeyByValue(TestPipeline pipeline) {
    createRows(pipeline, VISIT)
        .apply(
            JoinLookup.of(
                    createRows(pipeline, CITY, rowOf(CITY, "Oslo", 7L), rowOf(CITY, "Lima", 7L)))
                .using("city_id"));

    assertFails(DUPLICATE_KEY, pipeline::run).contains("[city_id] = [7]");
  }

  @Test
  void rejectsInvalidKeysAndFieldNameCollisions() {
    Pipeline pipeline = Pipeline.create();
    JoinLookup join = JoinLookup.of(createRows(pipeline, CITY));
    PCollection<Row> textKeys =
        createRows(pipeline, Schema.builder().addStringField("city_id").build());
    PCollection<Row> joined = createRows(pipeline, JOINED);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> join.using("id"))
        .withMessageContaining("keyFields names the field id");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> joined.apply(join))
        .withMessageContaining("keyFields is required");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> textKeys.apply(join.using("city_id")))
        .withMessageContaining("comparable types");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> joined.apply(join.using("city_id")))
        .withMessageContaining("contains city twice");
  }
}
