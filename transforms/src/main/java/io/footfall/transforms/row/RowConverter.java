package io.footfall.transforms.row;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Converts between {@link Row}s and {@link Block}s. Each field is the column of the same name.
 *
 * <pre>{@code
 * RowConverter converter = RowConverter.of(schema);
 * List<Row> rows = converter.toRows(block);
 * }</pre>
 */
public final class RowConverter implements Serializable {
  private static final long serialVersionUID = 1;

  private final Schema schema;
  private final List<FieldCodec> codecs;

  private RowConverter(Schema schema, List<FieldCodec> codecs) {
    this.schema = schema;
    this.codecs = codecs;
  }

  /** Rejects a {@code schema} that has an array, map or row field. */
  public static RowConverter of(Schema schema) {
    return new RowConverter(
        schema, schema.getFields().stream().map(RowConverter::getScalarCodec).toList());
  }

  /** Also accepts nested fields, as binary columns that can only be converted back. */
  public static RowConverter withOpaqueNestedFields(Schema schema) {
    return new RowConverter(
        schema,
        schema.getFields().stream()
            .map(field ->
                FieldCodec.of(field.getType()).orElseGet(() -> FieldCodec.opaque(field.getType())))
            .toList());
  }

  /** The schema for a table's {@code columns}, in which every field is nullable. */
  public static Schema toSchema(List<Field> columns) {
    Schema.Builder schema = Schema.builder();
    for (Field column : columns) {
      schema.addNullableField(
          column.name(),
          FieldCodec.toFieldType(column.type())
              .orElseThrow(() ->
                  new IllegalArgumentException(
                      "Column %s has the unsupported type %s. Select the other columns."
                          .formatted(column.name(), column.type().hiveName()))));
    }
    return schema.build();
  }

  public Schema getSchema() {
    return schema;
  }

  /** The blocks' columns, with the Hive type of each field. */
  public List<Field> getColumns() {
    return IntStream.range(0, codecs.size())
        .mapToObj(index ->
            new Field(
                schema.nameOf(index),
                codecs.get(index).type(),
                schema.getField(index).getDescription()))
        .toList();
  }

  /** Whether each field can be compared with the field at the same index of {@code other}. */
  public boolean isComparableTo(RowConverter other) {
    return codecs.stream()
        .map(FieldCodec::valueClass)
        .toList()
        .equals(other.codecs.stream().map(FieldCodec::valueClass).toList());
  }

  /**
   * This converter's columns of {@code block}, in which values that are equal in SQL are identical.
   */
  public Block canonicalize(Block block) {
    Block canonical = Block.ofSize(block.size());
    for (int index = 0; index < codecs.size(); index++) {
      String name = schema.nameOf(index);
      canonical = canonical.with(name, codecs.get(index).canonicalize(block.column(name)));
    }
    return canonical;
  }

  /** Ignores the columns of {@code block} that are not in the schema. */
  public List<Row> toRows(Block block) {
    List<Column> columns =
        getColumns().stream()
            .map(field ->
                field.isText()
                    ? block.text(field.name())
                    : Casts.to(field.type(), block.column(field.name()), field.name()))
            .toList();
    List<Row> rows = new ArrayList<>(block.size());
    for (int rowIndex = 0; rowIndex < block.size(); rowIndex++) {
      List<@Nullable Object> values = new ArrayList<>(columns.size());
      for (int index = 0; index < columns.size(); index++) {
        values.add(decode(codecs.get(index), columns.get(index), rowIndex));
      }
      rows.add(Row.withSchema(schema).attachValues(values));
    }
    return rows;
  }

  /** Appends {@code value}, of the field at {@code index}, to the column at that index. */
  void append(int index, @Nullable Object value, BlockBuilder builder) {
    FieldCodec codec = codecs.get(index);
    switch (value == null ? null : codec.encoder().apply(value)) {
      case null -> builder.addNull(index);
      case Long number -> builder.numbers(index).add(number);
      case byte[] bytes -> builder.text(index).addBytes(bytes);
      case Object text -> builder.text(index).add((String) text);
    }
  }

  private static @Nullable Object decode(FieldCodec codec, Column column, int rowIndex) {
    if (column.isNull(rowIndex)) {
      return null;
    }
    return codec
        .decoder()
        .apply(
            codec.type().kind() == Field.Kind.BINARY && column instanceof TextColumn text
                ? text.dictionary().copy(text.codes()[rowIndex])
                : requireNonNull(column.value(rowIndex)));
  }

  private static FieldCodec getScalarCodec(Schema.Field field) {
    return FieldCodec.of(field.getType())
        .orElseThrow(() ->
            new IllegalArgumentException(
                "Field %s must have a scalar type, but has %s"
                    .formatted(field.getName(), field.getType())));
  }
}
