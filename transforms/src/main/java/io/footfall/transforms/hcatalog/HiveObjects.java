package io.footfall.transforms.hcatalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.format.HiveTimestamps;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.jspecify.annotations.Nullable;

/** Converts between columns and the Java objects that HCatalog's records and SerDes hold. */
final class HiveObjects {
  private HiveObjects() {}

  /**
   * Returns a function from a row index to that row's objects.
   *
   * @param columns one for each of {@code fields}; a null column is NULL in every row
   */
  static IntFunction<List<@Nullable Object>> createRowConverter(
      List<Field> fields, List<@Nullable Column> columns) {
    List<IntFunction<@Nullable Object>> converters = new ArrayList<>();
    for (int index = 0; index < fields.size(); index++) {
      converters.add(createConverter(fields.get(index), columns.get(index)));
    }
    return row -> {
      List<@Nullable Object> values = new ArrayList<>(converters.size());
      converters.forEach(converter -> values.add(converter.apply(row)));
      return values;
    };
  }

  private static IntFunction<@Nullable Object> createConverter(
      Field field, @Nullable Column column) {
    return switch (column) {
      case null -> _ -> null;
      case NumberColumn numbers ->
          row -> numbers.isNull(row) ? null : boxInteger(field, numbers.values()[row]);
      case TextColumn text -> {
        // Rows share the object of a dictionary entry, since HCatalogIO buffers whole batches.
        @Nullable Object[] objects = new Object[text.dictionary().size()];
        yield row -> {
          if (text.isNull(row)) {
            return null;
          }
          int code = text.codes()[row];
          if (objects[code] == null) {
            objects[code] =
                field.type().kind() == Field.Kind.BINARY
                    ? text.dictionary().copy(code)
                    : parseText(field, text.dictionary().string(code));
          }
          return objects[code];
        };
      }
    };
  }

  private static Object boxInteger(Field field, long value) {
    return switch (field.type().kind()) {
      case TINYINT -> (byte) value;
      case SMALLINT -> (short) value;
      case INT -> (int) value;
      case BIGINT -> value;
      default -> parseText(field, Long.toString(value));
    };
  }

  private static Object parseText(Field field, String text) {
    return switch (field.type().kind()) {
      case TINYINT, SMALLINT, INT, BIGINT -> boxInteger(field, Casts.wholeNumber(text));
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case BOOLEAN -> Boolean.valueOf(text);
      case DECIMAL -> HiveDecimal.create(text);
      case VARCHAR -> new HiveVarchar(text, field.type().argument(0));
      case CHAR -> new HiveChar(text, field.type().argument(0));
      case DATE ->
          new DateWritable(HiveTimestamps.toEpochDay(LocalDate.parse(text), field.name())).get();
      case TIMESTAMP -> HiveTimestamps.toTimestamp(Casts.time(text), field.name());
      default -> text;
    };
  }

  /** Appends {@code value} to the column at {@code index}, whose definition is {@code field}. */
  static void appendValue(BlockBuilder builder, int index, Field field, @Nullable Object value) {
    if (field.isText()) {
      builder.text(index).addBytes(toBytes(value));
    } else if (value == null) {
      builder.numbers(index).addNull();
    } else {
      builder.numbers(index).add(Casts.wholeNumber(value.toString()));
    }
  }

  /** The UTF-8 text of {@code value}, or its own bytes if it is binary. */
  static byte @Nullable [] toBytes(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case byte[] binary -> binary;
      default -> toText(value).getBytes(UTF_8);
    };
  }

  static String toText(Object value) {
    return switch (value) {
      case Timestamp time -> Casts.text(time.toLocalDateTime());
      case HiveChar padded -> padded.getStrippedValue();
      default -> value.toString();
    };
  }
}
