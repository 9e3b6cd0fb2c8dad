package io.footfall.transforms.export;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.SqlType;
import java.util.stream.IntStream;

/**
 * Converts values for a target column, and rejects those that the server would change without a
 * warning.
 */
record ValueConverter(SqlTable table, SqlColumn column) {

  Column convert(Column values) {
    SqlType type = column.type();
    String label = table.name() + "." + column.name();
    if (type.hasFixedScale() && type.kind() != SqlType.Kind.DECIMAL) {
      var _ = Casts.to(column.toDecimalType(), values, label);
    }
    if (type.kind() == SqlType.Kind.TIMESTAMP
        && !column.nullable()
        && IntStream.range(0, values.size()).anyMatch(values::isNull)) {
      throw ErrorCode.NULL_NOT_ALLOWED.toException(
          "%s can't hold NULL, and would store the current time instead. Make the column nullable, or omit it.",
          label);
    }
    return switch (type.kind()) {
      case INTEGER ->
          type.fitsSignedInteger(Long.SIZE)
              ? Casts.to(Field.Type.BIGINT, values, label)
              : toUnsignedLong(values, label);
      case BIT -> toUnsignedLong(values, label);
      // The text '0' would mean the year 2000.
      case YEAR ->
          Casts.text(Casts.to(Field.Type.INT, values, label))
              .mapStrings(year -> year.equals("0") ? "0000" : year);
      case FLOAT ->
          Casts.text(Casts.to(Field.Type.of("float"), values, label))
              .mapStrings(value -> Double.toString(Float.parseFloat(value)));
      case DATE, DATETIME, TIMESTAMP, TIME -> checkFractionalSeconds(Casts.text(values), label);
      default -> Casts.text(values);
    };
  }

  private static Column toUnsignedLong(Column values, String label) {
    TextColumn numbers =
        Casts.text(values)
            .mapStrings(value -> value.equals("true") ? "1" : value.equals("false") ? "0" : value);
    return Casts.to(SqlColumn.UNSIGNED_LONG, numbers, label);
  }

  private TextColumn checkFractionalSeconds(TextColumn times, String label) {
    int maxDigits = column.type().scale();
    Dictionary strings = times.dictionary();
    for (int code = 0; code < strings.size(); code++) {
      int end = strings.start(code) + strings.length(code);
      // Counts backwards, from the last non-zero digit.
      int digits = 0;
      for (int i = end - 1; i > strings.start(code) && strings.bytes()[i] != ':'; i--) {
        if (strings.bytes()[i] == '.' && digits > maxDigits && strings.string(code).contains(":")) {
          throw ErrorCode.VALUE_DOES_NOT_FIT.toException(
              "'%s' has more digits of a second than %s holds. Widen the column, then run again.",
              strings.string(code), label);
        }
        digits += digits > 0 || strings.bytes()[i] != '0' ? 1 : 0;
      }
    }
    return times;
  }
}
