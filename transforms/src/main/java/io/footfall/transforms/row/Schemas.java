package io.footfall.transforms.row;

import io.footfall.transforms.failure.Arguments;
import java.util.Collection;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.lang3.Validate;

/** Validates the input of a transform on rows, when the transform is applied. */
public final class Schemas {
  private Schemas() {}

  /** Returns the schema of {@code input}, which must be bounded and in the global window. */
  public static Schema checkBatchInput(String parameter, PCollection<?> input) {
    Validate.isTrue(
        input.hasSchema(),
        "%s must have a schema, but %s has none. Call setRowSchema, or register a schema for its element type.",
        parameter,
        input.getName());
    Validate.isTrue(
        input.isBounded() == PCollection.IsBounded.BOUNDED,
        "%s must be bounded, but %s is unbounded",
        parameter,
        input.getName());
    var windowing = input.getWindowingStrategy();
    Validate.isTrue(
        windowing.getWindowFn() instanceof GlobalWindows
            && windowing.getTrigger() instanceof DefaultTrigger,
        "%s must be in the global window with the default trigger, but has %s with %s",
        parameter,
        windowing.getWindowFn().getClass().getSimpleName(),
        windowing.getTrigger());
    return input.getSchema();
  }

  /** The fields of {@code schema} that have the given {@code names}, in that order. */
  public static Schema select(Schema schema, String parameter, Collection<String> names) {
    for (String name : names) {
      Validate.isTrue(
          schema.hasField(name),
          "%s names the field %s, but the schema has only %s",
          parameter,
          name,
          schema.getFieldNames());
    }
    return names.stream().map(schema::getField).collect(Schema.toSchema());
  }

  /** A schema of {@code fields}, whose names must be distinct. */
  public static Schema ofOutputFields(List<Schema.Field> fields) {
    Arguments.checkDistinct(
        "The output schema", fields.stream().map(Schema.Field::getName).toList());
    return new Schema(fields);
  }
}
