package io.footfall.transforms.row;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.UUID;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.schemas.logicaltypes.Date;
import org.apache.beam.sdk.schemas.logicaltypes.DateTime;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.schemas.logicaltypes.FixedPrecisionNumeric;
import org.apache.beam.sdk.schemas.logicaltypes.MicrosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.schemas.logicaltypes.Time;
import org.apache.beam.sdk.schemas.logicaltypes.Timestamp;
import org.apache.beam.sdk.schemas.logicaltypes.UuidLogicalType;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;

/**
 * Maps the values of one Beam field type to a block's column. The stored form of a value is a
 * {@code Long}, a {@code byte[]}, or a {@code String} as Hive formats it. Instants are stored in
 * UTC.
 *
 * @param valueClass equal for two codecs exactly if their stored values are comparable
 */
record FieldCodec(
    Field.Type type,
    Class<?> valueClass,
    SerializableFunction<Object, Object> encoder,
    SerializableFunction<Object, Object> decoder)
    implements Serializable {
  /** For a decimal without a declared precision, as in Spark. */
  private static final String DEFAULT_DECIMAL = "decimal(38,18)";

  /** Is empty for a type that is not scalar. */
  static Optional<FieldCodec> of(FieldType type) {
    return switch (type.getTypeName()) {
      case BYTE -> ofInteger("tinyint", Long::byteValue);
      case INT16 -> ofInteger("smallint", Long::shortValue);
      case INT32 -> ofInteger("int", Math::toIntExact);
      case INT64 -> ofInteger("bigint", value -> value);
      case FLOAT -> ofText("float", Float.class, Float::valueOf);
      case DOUBLE -> ofText("double", Double.class, Double::valueOf);
      case DECIMAL ->
          ofText(DEFAULT_DECIMAL, BigDecimal.class, BigDecimal::toPlainString, BigDecimal::new);
      case BOOLEAN -> ofText("boolean", Boolean.class, text -> Casts.wholeNumber(text) != 0);
      case STRING -> ofText("string", String.class, text -> text);
      case BYTES ->
          Optional.of(
              new FieldCodec(
                  Field.Type.of("binary"), byte[].class, bytes -> bytes, bytes -> bytes));
      case DATETIME ->
          ofInstant()
              .map(codec ->
                  codec.adapt(
                      joda -> Instant.ofEpochMilli(((ReadableInstant) joda).getMillis()),
                      instant ->
                          org.joda.time.Instant.ofEpochMilli(((Instant) instant).toEpochMilli())));
      case LOGICAL_TYPE -> ofLogicalType(requireNonNull(type.getLogicalType()));
      case ARRAY, ITERABLE, MAP, ROW -> Optional.empty();
    };
  }

  /** Stores a value of any type as the bytes of its Beam coder, which can't be compared. */
  static FieldCodec opaque(FieldType type) {
    Coder<Object> coder = SchemaCoder.coderForFieldType(type.withNullable(false));
    return new FieldCodec(
        Field.Type.of("binary"),
        Object.class,
        value -> encode(coder, value),
        bytes -> decode(coder, (byte[]) bytes));
  }

  /** The Beam type for a Hive type, or empty for a nested or unknown one. */
  static Optional<FieldType> toFieldType(Field.Type type) {
    return Optional.ofNullable(
        switch (type.kind()) {
          case TINYINT -> FieldType.BYTE;
          case SMALLINT -> FieldType.INT16;
          case INT -> FieldType.INT32;
          case BIGINT -> FieldType.INT64;
          case FLOAT -> FieldType.FLOAT;
          case DOUBLE -> FieldType.DOUBLE;
          case DECIMAL ->
              type.arguments().size() == 2
                  ? FieldType.logicalType(
                      FixedPrecisionNumeric.of(type.argument(0), type.argument(1)))
                  : FieldType.DECIMAL;
          case BOOLEAN -> FieldType.BOOLEAN;
          case STRING, VARCHAR, CHAR -> FieldType.STRING;
          case BINARY -> FieldType.BYTES;
          case DATE -> FieldType.logicalType(SqlTypes.DATE);
          case TIMESTAMP -> FieldType.logicalType(SqlTypes.DATETIME);
          case NESTED, OTHER -> null;
        });
  }

  /** Gives values that are equal in SQL, such as 1.0 and 1.00 or 0.0 and -0.0, one stored form. */
  Column canonicalize(Column column) {
    return switch (type.kind()) {
      case FLOAT, DOUBLE ->
          Casts.text(column).mapStrings(text -> text.equals("-0.0") ? "0.0" : text);
      case DECIMAL ->
          Casts.text(column)
              .mapStrings(text -> new BigDecimal(text).stripTrailingZeros().toPlainString());
      default -> column;
    };
  }

  @SuppressWarnings("unchecked") // A Row holds the input values of its logical types.
  private static Optional<FieldCodec> ofLogicalType(Schema.LogicalType<?, ?> logicalType) {
    return switch (logicalType) {
      case Date _ -> ofText("date", LocalDate.class, LocalDate::parse);
      case DateTime _ -> ofText("timestamp", LocalDateTime.class, Casts::text, Casts::time);
      case Time _ ->
          ofText(
              "string",
              LocalTime.class,
              time -> time.format(DateTimeFormatter.ISO_LOCAL_TIME),
              LocalTime::parse);
      case MicrosInstant _, NanosInstant _, Timestamp _ -> ofInstant();
      case UuidLogicalType _ -> ofText("string", UUID.class, UUID::fromString);
      case EnumerationType labels ->
          ofText("string", String.class, text -> text)
              .map(codec ->
                  codec.adapt(
                      value -> labels.toString((EnumerationType.Value) value),
                      label -> labels.valueOf((String) label)));
      case FixedPrecisionNumeric numeric -> ofDecimal(requireNonNull(numeric.getArgument()));
      default -> {
        var other = (Schema.LogicalType<Object, Object>) logicalType;
        yield of(other.getBaseType())
            .map(codec -> codec.adapt(other::toBaseType, other::toInputType));
      }
    };
  }

  private static Optional<FieldCodec> ofDecimal(Row precisionAndScale) {
    int precision = requireNonNull(precisionAndScale.getInt32("precision"));
    int scale = requireNonNull(precisionAndScale.getInt32("scale"));
    return ofText(
        "decimal(" + (precision < 0 ? 38 : precision) + "," + scale + ")",
        BigDecimal.class,
        BigDecimal::toPlainString,
        text -> new BigDecimal(text).setScale(scale, RoundingMode.UNNECESSARY));
  }

  private static Optional<FieldCodec> ofInstant() {
    return ofText(
        "timestamp",
        Instant.class,
        instant -> Casts.text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)),
        text -> Casts.time(text).toInstant(ZoneOffset.UTC));
  }

  private static Optional<FieldCodec> ofInteger(
      String hiveName, SerializableFunction<Long, Number> narrow) {
    return Optional.of(
        new FieldCodec(
            Field.Type.of(hiveName),
            Long.class,
            value -> ((Number) value).longValue(),
            stored -> narrow.apply((Long) stored)));
  }

  /** For values whose {@code toString} is their stored form. */
  private static <T> Optional<FieldCodec> ofText(
      String hiveName, Class<T> valueClass, SerializableFunction<String, T> parse) {
    return ofText(hiveName, valueClass, Object::toString, parse);
  }

  private static <T> Optional<FieldCodec> ofText(
      String hiveName,
      Class<T> valueClass,
      SerializableFunction<T, String> format,
      SerializableFunction<String, T> parse) {
    return Optional.of(
        new FieldCodec(
            Field.Type.of(hiveName),
            valueClass,
            value -> format.apply(valueClass.cast(value)),
            stored -> parse.apply((String) stored)));
  }

  /** A codec for another representation of this codec's values. */
  private FieldCodec adapt(
      SerializableFunction<Object, Object> toValue,
      SerializableFunction<Object, Object> fromValue) {
    return new FieldCodec(
        type,
        valueClass,
        value -> encoder.apply(toValue.apply(value)),
        stored -> fromValue.apply(decoder.apply(stored)));
  }

  private static byte[] encode(Coder<Object> coder, Object value) {
    try {
      return CoderUtils.encodeToByteArray(coder, value);
    } catch (CoderException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object decode(Coder<Object> coder, byte[] bytes) {
    try {
      return CoderUtils.decodeFromByteArray(coder, bytes);
    } catch (CoderException e) {
      throw new UncheckedIOException(e);
    }
  }
}
