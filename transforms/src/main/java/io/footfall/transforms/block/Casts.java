package io.footfall.transforms.block;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Casts values to a Hive type. Fails where Hive would truncate a value, round it or make it NULL.
 *
 * <pre>{@code
 * Column prices = Casts.to(Field.Type.of("decimal(9,2)"), texts, "shop.orders.price");
 * }</pre>
 */
public final class Casts {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  private Casts() {}

  /** Error messages identify the column as {@code columnLabel}. */
  public static Column to(Field.Type type, Column column, String columnLabel) {
    if (!type.isText()) {
      return checkRange(
          type,
          column instanceof NumberColumn numbers ? numbers : parse(type, text(column), columnLabel),
          columnLabel);
    }
    if (type.kind() == Field.Kind.STRING
        || type.kind() == Field.Kind.BINARY
        || type.equals(Field.Type.NON_STRING)) {
      return text(column);
    }
    Field.Kind kind = type.kind();
    return text(column)
        .mapStrings(value -> tryCast(type, value, columnLabel, () -> normalize(kind, type, value)));
  }

  /** Numbers as their digits, and text as it is. */
  public static TextColumn text(Column column) {
    if (column instanceof TextColumn text) {
      return text;
    }
    TextColumn.Builder digits = new TextColumn.Builder();
    for (int row = 0; row < column.size(); row++) {
      digits.add(column.isNull(row) ? null : String.valueOf(column.value(row)));
    }
    return digits.build();
  }

  public static String text(LocalDateTime time) {
    return TIME.format(time);
  }

  /** Reads a time as MySQL and Hive show it. A date alone is its midnight. */
  public static LocalDateTime time(String text) {
    return text.contains(":")
        ? LocalDateTime.parse(text.replace(' ', 'T'))
        : LocalDate.parse(text).atStartOfDay();
  }

  /** Also reads {@code 7.0}, and {@code true} and {@code false} as 1 and 0. */
  public static long wholeNumber(String text) {
    return text.equalsIgnoreCase("true")
        ? 1
        : text.equalsIgnoreCase("false") ? 0 : new BigDecimal(text.strip()).longValueExact();
  }

  private static NumberColumn parse(Field.Type type, TextColumn text, String columnLabel) {
    Dictionary strings = text.dictionary();
    return NumberColumn.generate(
            strings.size(),
            code ->
                tryCast(
                    type,
                    strings.string(code),
                    columnLabel,
                    () -> wholeNumber(strings.string(code))))
        .select(text.codes());
  }

  private static NumberColumn checkRange(
      Field.Type type, NumberColumn numbers, String columnLabel) {
    int unusedBits =
        Long.SIZE
            - Map.of("tinyint", 8, "smallint", 16, "int", 32).getOrDefault(type.hiveName(), 64);
    for (long value : numbers.values()) {
      if (value << unusedBits >> unusedBits != value) {
        throw doesNotFit(type, Long.toString(value), columnLabel);
      }
    }
    return numbers;
  }

  private static String normalize(Field.Kind kind, Field.Type type, String value) {
    return switch (kind) {
      case VARCHAR, CHAR ->
          checkFits(value.codePointCount(0, value.length()) <= type.argument(0), value);
      case DECIMAL -> {
        BigDecimal number =
            new BigDecimal(value).setScale(type.argument(1), RoundingMode.UNNECESSARY);
        yield checkFits(number.precision() <= type.argument(0), number.toPlainString());
      }
      case DOUBLE -> Double.toString(Double.parseDouble(value));
      case FLOAT ->
          checkFits(
              Float.isFinite(Float.parseFloat(value)), Float.toString(Float.parseFloat(value)));
      case BOOLEAN ->
          checkFits(wholeNumber(value) >>> 1 == 0, Boolean.toString(wholeNumber(value) == 1));
      case DATE ->
          checkFits(
              time(value).toLocalTime().equals(LocalTime.MIDNIGHT),
              time(value).toLocalDate().toString());
      case TIMESTAMP -> text(time(value));
      default -> checkFits(false, value);
    };
  }

  private static String checkFits(boolean fits, String value) {
    if (!fits) {
      throw new ArithmeticException();
    }
    return value;
  }

  private static <T> T tryCast(
      Field.Type type, String value, String columnLabel, Supplier<T> cast) {
    try {
      return cast.get();
    } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
      throw doesNotFit(type, value, columnLabel);
    }
  }

  private static FootfallException doesNotFit(Field.Type type, String value, String columnLabel) {
    return ErrorCode.VALUE_DOES_NOT_FIT.toException(
        "'%.40s' does not fit %s, which is %s. Change the column's type, then run again.",
        value, columnLabel, type.hiveName());
  }
}
