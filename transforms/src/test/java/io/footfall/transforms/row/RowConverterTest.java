package io.footfall.transforms.row;

import static io.footfall.transforms.testing.BeamRows.createRows;
import static io.footfall.transforms.testing.BeamRows.rowOf;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.schemas.logicaltypes.FixedPrecisionNumeric;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.schemas.logicaltypes.VariableString;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class RowConverterTest {
  @Test
  void everyScalarTypeSurvivesARoundTrip(TestPipeline pipeline) {
    EnumerationType colors = EnumerationType.create("RED", "GREEN");
    List<Map.Entry<FieldType, Object>> examples =
        List.of(
            Map.entry(FieldType.BYTE, Byte.MIN_VALUE),
            Map.entry(FieldType.INT16, Short.MAX_VALUE),
            Map.entry(FieldType.INT32, Integer.MIN_VALUE),
            Map.entry(FieldType.INT64, Long.MAX_VALUE),
            Map.entry(FieldType.FLOAT, Float.MIN_VALUE),
            Map.entry(FieldType.DOUBLE, -0.0),
            Map.entry(FieldType.DECIMAL, new BigDecimal("1.500")),
            Map.entry(FieldType.BOOLEAN, true),
            Map.entry(FieldType.STRING, "北京😀 "),
            Map.entry(FieldType.BYTES, new byte[] {0, -1, -128}),
            Map.entry(FieldType.DATETIME, org.joda.time.Instant.ofEpochMilli(-1)),
            Map.entry(FieldType.logicalType(SqlTypes.DATE), LocalDate.of(1, 1, 1)),
            Map.entry(FieldType.logicalType(SqlTypes.TIME), LocalTime.NOON),
            Map.entry(
                FieldType.logicalType(SqlTypes.DATETIME),
                LocalDateTime.of(12019, 7, 1, 0, 0, 0, 1)),
            Map.entry(
                FieldType.logicalType(SqlTypes.TIMESTAMP),
                Instant.parse("2019-07-01T00:00:00.000001Z")),
            Map.entry(FieldType.logicalType(SqlTypes.UUID), new UUID(1, -2)),
            Map.entry(
                FieldType.logicalType(FixedPrecisionNumeric.of(5, 2)), new BigDecimal("1.50")),
            Map.entry(FieldType.logicalType(VariableString.of(8)), "short"),
            Map.entry(FieldType.logicalType(colors), colors.valueOf("GREEN")));
    Schema schema =
        IntStream.range(0, examples.size())
            .mapToObj(index -> Schema.Field.nullable("field" + index, examples.get(index).getKey()))
            .collect(Schema.toSchema());
    Row values = rowOf(schema, examples.stream().map(Map.Entry::getValue).toArray());
    RowConverter converter = RowConverter.of(schema);

    PCollection<Row> result =
        createRows(pipeline, schema, values, Row.nullRow(schema))
            .apply(ToBlocks.of(converter))
            .apply(ToRows.of(converter));

    PAssert.that(result).containsInAnyOrder(values, Row.nullRow(schema));
    pipeline.run();
  }

  @Test
  void aLargeBlockYieldsEachRowOnce(TestPipeline pipeline) {
    Schema schema = Schema.builder().addInt64Field("id").build();
    Block block = Block.ofSize(4097).with("id", NumberColumn.generate(4097, row -> row + 1));

    PCollection<Long> sum =
        pipeline
            .apply(Create.of(block))
            .apply(ToRows.of(RowConverter.of(schema)))
            .apply(MapElements.into(TypeDescriptors.longs()).via(row -> row.getInt64(0)))
            .apply(Sum.longsGlobally());

    PAssert.thatSingleton(sum).isEqualTo(4097L * 4098 / 2);
    pipeline.run();
  }

  @Test
  void rejectsANestedColumn() {
    assertThatIllegalArgumentException()
        .isThrownBy(() ->
            RowConverter.toSchema(List.of(new Field("tags", Field.Type.of("array<string>"), ""))))
        .withMessageContaining("tags has the unsupported type array<string>");
  }
}
