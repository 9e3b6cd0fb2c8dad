package io.footfall.transforms.block;

import io.footfall.transforms.failure.Arguments;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects a {@link Block}: row by row, block by block, or through each column's own builder. */
public final class BlockBuilder {
  private final List<Field> fields;
  private final TextColumn.Builder[] texts;
  private final NumberColumn.Builder[] numbers;

  public BlockBuilder(List<Field> fields) {
    this.fields = Arguments.checkNoNulls("fields", fields);
    texts = new TextColumn.Builder[fields.size()];
    numbers = new NumberColumn.Builder[fields.size()];
    Arrays.setAll(texts, i -> new TextColumn.Builder());
    Arrays.setAll(numbers, i -> new NumberColumn.Builder());
  }

  public TextColumn.Builder text(int column) {
    return texts[column];
  }

  public NumberColumn.Builder numbers(int column) {
    return numbers[column];
  }

  /** Appends NULL to the column at index {@code column}. */
  public void addNull(int column) {
    if (fields.get(column).isText()) {
      texts[column].addNull();
    } else {
      numbers[column].addNull();
    }
  }

  /**
   * Appends a row. A rejected row leaves the builder unchanged.
   *
   * @param values for each field, null, or a {@code String} if it is text and an integer otherwise
   */
  public void addRow(List<?> values) {
    if (values.size() != fields.size()) {
      throw new IllegalArgumentException(
          "values must have one element for each of %s, but is %s"
              .formatted(Field.names(fields), values));
    }
    for (int i = 0; i < fields.size(); i++) {
      checkValue(fields.get(i), values.get(i));
    }
    for (int i = 0; i < fields.size(); i++) {
      switch (values.get(i)) {
        case null -> addNull(i);
        case Number number -> numbers[i].add(number.longValue());
        case Object text -> texts[i].add((String) text);
      }
    }
  }

  private static void checkValue(Field field, @Nullable Object value) {
    if (value != null && !(field.isText() ? value instanceof String : isExactLong(value))) {
      throw new IllegalArgumentException(
          "Field %s of type %s needs %s, but the value is the %s '%s'"
              .formatted(
                  field.name(),
                  field.type().hiveName(),
                  field.isText() ? "a String" : "a 64-bit integer",
                  value.getClass().getSimpleName(),
                  value));
    }
  }

  private static boolean isExactLong(Object value) {
    return switch (value) {
      case Long _, Integer _, Short _, Byte _ -> true;
      case Number number ->
          Double.isFinite(number.doubleValue())
              && new BigDecimal(number.toString()).compareTo(BigDecimal.valueOf(number.longValue()))
                  == 0;
      default -> false;
    };
  }

  /** The bytes of text that it holds. */
  public long bytes() {
    long bytes = 0;
    for (TextColumn.Builder text : texts) {
      bytes += text.bytes();
    }
    return bytes;
  }

  public Block build() {
    Block block = Block.ofSize(0);
    for (int i = 0; i < fields.size(); i++) {
      Column column = fields.get(i).isText() ? texts[i].build() : numbers[i].build();
      block = (i == 0 ? Block.ofSize(column.size()) : block).with(fields.get(i).name(), column);
    }
    return block;
  }
}
