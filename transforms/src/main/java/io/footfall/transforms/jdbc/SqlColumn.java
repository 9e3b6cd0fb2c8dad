package io.footfall.transforms.jdbc;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A column of a table or of a query's result.
 *
 * @param unique whether it is known to be a unique key by itself
 * @param required whether it is known that an insert must give it a value
 */
public record SqlColumn(
    String name, SqlType type, boolean nullable, boolean unique, boolean required)
    implements Serializable {
  private static final int MAX_HIVE_PRECISION = 38;
  private static final Pattern UNSAFE_IN_HIVE = Pattern.compile("[^\\p{L}\\p{N}_]");

  /** The Hive type of an unsigned 64-bit integer. */
  public static final Field.Type UNSIGNED_LONG = Field.Type.of("decimal(20,0)");

  /** The name in Hive, where only letters, digits and _ are safe. */
  public String hiveName() {
    return UNSAFE_IN_HIVE.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("_");
  }

  /**
   * The column in Hive and in files, for imports and exports alike. Dates and times are strings, as
   * with Sqoop, so that no time zone or calendar conversion changes them.
   */
  public Field toField() {
    Field.Type hiveType =
        switch (type.kind()) {
          case INTEGER ->
              type.fitsSignedInteger(Integer.SIZE)
                  ? Field.Type.INT
                  : type.fitsSignedInteger(Long.SIZE) ? Field.Type.BIGINT : UNSIGNED_LONG;
          case YEAR -> Field.Type.INT;
          case BIT -> type.precision() < Long.SIZE ? Field.Type.BIGINT : UNSIGNED_LONG;
          case DECIMAL ->
              type.precision() > MAX_HIVE_PRECISION ? Field.Type.STRING : toDecimalType();
          case FLOAT -> Field.Type.of("float");
          case DOUBLE -> Field.Type.of("double");
          case DATE, DATETIME, TIMESTAMP, TIME, CHAR, VARCHAR, TEXT, ENUM, JSON ->
              Field.Type.STRING;
          case BINARY, VARBINARY, BLOB -> Field.Type.of("binary");
          case OTHER ->
              throw ErrorCode.UNSUPPORTED_TYPE.toException(
                  "The column %s is of the type %s, which Hive lacks. Omit it from the columns.",
                  name, type);
        };
    return new Field(hiveName(), hiveType, "");
  }

  /** The Hive type with the precision and scale of a type that {@link SqlType#hasFixedScale}. */
  public Field.Type toDecimalType() {
    long precision = Math.max(type.precision(), Math.max(1, type.scale()));
    return Field.Type.of("decimal(" + precision + "," + type.scale() + ")");
  }
}
