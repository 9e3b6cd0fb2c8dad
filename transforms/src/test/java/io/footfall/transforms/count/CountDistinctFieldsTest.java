package io.footfall.transforms.count;

import static io.footfall.transforms.testing.BeamRows.createRows;
import static io.footfall.transforms.testing.BeamRows.rowOf;
import static io.footfall.transforms.time.Grain.DAY;
import static io.footfall.transforms.time.Grain.HOUR;
import static io.footfall.transforms.time.Grain.MONTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.schemas.JavaFieldSchema;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class CountDistinctFieldsTest {
  private static final FieldType DATETIME = FieldType.logicalType(SqlTypes.DATETIME);
  private static final Schema VISIT =
      Schema.builder()
          .addNullableField("time", DATETIME)
          .addNullableStringField("user")
          .addNullableInt32Field("city")
          .build();
  private static final LocalDateTime JULY = LocalDateTime.of(2019, 7, 1, 0, 0);
  private static final CountDistinctFields USERS =
      CountDistinct.ofFields("user").withTimeField("time");

  /** An element type other than {@link Row}, with a nested field that is not counted. */
  @DefaultSchema(JavaFieldSchema.class)
  public static class Visit {
    public org.joda.time.Instant time = org.joda.time.Instant.parse("2019-06-30T16:30:00Z");
    public String user = "ann";
    public List<String> pages = List.of();

    @Override
    public boolean equals(Object other) {
      return other instanceof Visit visit && time.equals(visit.time) && user.equals(visit.user);
    }

    @Override
    public int hashCode() {
      return user.hashCode();
    }
  }

  @Test
  void countsEachGrainAndGroupingSet(TestPipeline pipeline) {
    PCollection<Row> counts =
        createRows(
                pipeline,
                VISIT,
                rowOf(VISIT, JULY.plusHours(9), "ann", 1),
                rowOf(VISIT, JULY.plusHours(15), "bo", null),
                rowOf(VISIT, JULY.plusDays(1), "ann", 1))
            .apply(USERS.withGrains(DAY, MONTH).withGroupingSets(List.of(), List.of("city")));

    Schema schema =
        Schema.builder()
            .addStringField("grain")
            .addNullableField("period_start", DATETIME)
            .addInt32Field("grouping_set")
            .addNullableInt32Field("city")
            .addInt64Field("distinct_user")
            .build();
    assertThat(counts.getSchema()).isEqualTo(schema);
    PAssert.that(counts)
        .containsInAnyOrder(
            rowOf(schema, "DAY", JULY, 0, null, 2L),
            rowOf(schema, "DAY", JULY, 1, 1, 1L),
            rowOf(schema, "DAY", JULY, 1, null, 1L),
            rowOf(schema, "DAY", JULY.plusDays(1), 0, null, 1L),
            rowOf(schema, "DAY", JULY.plusDays(1), 1, 1, 1L),
            rowOf(schema, "MONTH", JULY, 0, null, 2L),
            rowOf(schema, "MONTH", JULY, 1, 1, 1L),
            rowOf(schema, "MONTH", JULY, 1, null, 1L));
    pipeline.run();
  }

  @Test
  void rowsWithoutATimeFormANullPeriod(TestPipeline pipeline) {
    PCollection<Row> counts =
        createRows(pipeline, VISIT, rowOf(VISIT, null, "ann", 1), rowOf(VISIT, null, null, 1))
            .apply(USERS.withGrains(HOUR, MONTH).withRowCount());

    PAssert.that(counts)
        .containsInAnyOrder(
            rowOf(counts.getSchema(), "HOUR", null, 0, 1L, 2L),
            rowOf(counts.getSchema(), "MONTH", null, 0, 1L, 2L));
    pipeline.run();
  }

  @Test
  void countsAPojoInATimeZone(TestPipeline pipeline) {
    PCollection<Row> counts =
        pipeline.apply(Create.of(new Visit())).apply(USERS.withZone(ZoneId.of("Asia/Shanghai")));

    PAssert.that(counts).containsInAnyOrder(rowOf(counts.getSchema(), "DAY", JULY, 0, 1L));
    pipeline.run();
  }

  @Test
  void countsByADateField(TestPipeline pipeline) {
    Schema schema =
        Schema.builder().addLogicalTypeField("time", SqlTypes.DATE).addStringField("user").build();
    PCollection<Row> counts =
        createRows(pipeline, schema, rowOf(schema, LocalDate.of(2019, 7, 31), "ann"))
            .apply(USERS.withGrains(MONTH));

    PAssert.that(counts).containsInAnyOrder(rowOf(counts.getSchema(), "MONTH", JULY, 0, 1L));
    pipeline.run();
  }

  @Test
  void anEmptyInputGivesNoCounts(TestPipeline pipeline) {
    PAssert.that(createRows(pipeline, VISIT).apply(USERS)).empty();
    pipeline.run();
  }

  @Test
  void rejectsUnsupportedFields() {
    Schema schema =
        Schema.builder()
            .addLogicalTypeField("time", SqlTypes.DATE)
            .addStringField("user")
            .addStringField("grain")
            .addArrayField("pages", FieldType.STRING)
            .build();
    PCollection<Row> rows = createRows(Pipeline.create(), schema);

    assertRejects(rows, CountDistinct.ofFields("user"), "timeField is required");
    assertRejects(rows, USERS.withTimeField("user"), "timeField user must be an instant");
    assertRejects(rows, USERS.withGrains(HOUR), "timeField time is a date");
    assertRejects(rows, USERS.withZone(ZoneOffset.UTC), "zone Z does not apply");
    assertRejects(
        rows, USERS.withGroupingSets(List.of("city")), "groupingSets names the field city");
    assertRejects(rows, USERS.withGroupingSets(List.of("pages")), "pages must have a scalar type");
    assertRejects(rows, USERS.withGroupingSets(List.of("grain")), "contains grain twice");
  }

  @Test
  void rejectsUnsupportedCollections() {
    Pipeline pipeline = Pipeline.create();
    PCollection<Row> unbounded =
        pipeline
            .apply(GenerateSequence.from(0))
            .apply(MapElements.into(TypeDescriptors.rows()).via(_ -> Row.nullRow(VISIT)))
            .setRowSchema(VISIT);

    assertRejects(pipeline.apply(Create.of("ann")), USERS, "input must have a schema");
    assertRejects(unbounded, USERS, "input must be bounded");
    assertRejects(
        createRows(pipeline, VISIT)
            .apply(Window.into(FixedWindows.of(org.joda.time.Duration.standardHours(1)))),
        USERS,
        "but has FixedWindows");
  }

  @Test
  void rejectsEmptyAndDuplicateArguments() {
    assertThatIllegalArgumentException()
        .isThrownBy(CountDistinct::ofFields)
        .withMessage("fields must not be empty");
    assertThatIllegalArgumentException()
        .isThrownBy(USERS::withGrains)
        .withMessage("grains must not be empty");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> USERS.withGroupingSets(List.of("a", "b"), List.of("b", "a")))
        .withMessageContaining("groupingSets contains [a, b] twice");
  }

  @Test
  void displaysItsArguments() {
    assertThat(DisplayData.from(USERS.withGrains(MONTH, DAY)).items())
        .map(item -> item.getKey() + "=" + item.getValue())
        .containsExactlyInAnyOrder(
            "fields=[user]", "timeField=time", "grains=[DAY, MONTH]", "groupingSets=[[]]");
  }

  private static void assertRejects(
      PCollection<?> input, CountDistinctFields transform, String expectedMessage) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> input.apply(expectedMessage, transform))
        .withMessageContaining(expectedMessage);
  }
}
