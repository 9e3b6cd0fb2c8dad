package io.footfall.transforms.testing;

import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/** Builds Beam rows and collections of them. */
public final class BeamRows {
  private BeamRows() {}

  public static Row rowOf(Schema schema, Object... values) {
    return Row.withSchema(schema).addValues(Arrays.asList(values)).build();
  }

  public static PCollection<Row> createRows(Pipeline pipeline, Schema schema, Row... rows) {
    return pipeline.apply(
        "Create " + schema.getFieldNames(), Create.of(List.of(rows)).withRowSchema(schema));
  }
}
