package io.footfall.transforms.format.parquet;

import io.footfall.transforms.block.Field;
import java.util.Locale;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** How a column's values are decoded, according to its physical and logical types. */
enum ColumnKind {
  BIGINT,
  FLOAT,
  DOUBLE,
  BOOLEAN,
  DECIMAL,
  STRING,
  BINARY,
  DATE,
  TIMESTAMP,
  TIME,
  UNSIGNED,
  NESTED;

  static ColumnKind of(Type type) {
    if (!type.isPrimitive() || type.isRepetition(Type.Repetition.REPEATED)) {
      return NESTED;
    }
    LogicalTypeAnnotation logicalType = type.getLogicalTypeAnnotation();
    if (logicalType instanceof DecimalLogicalTypeAnnotation) {
      return DECIMAL;
    }
    return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
      case INT32, INT64 ->
          switch (logicalType) {
            case null -> BIGINT;
            case IntLogicalTypeAnnotation integer -> integer.isSigned() ? BIGINT : UNSIGNED;
            case DateLogicalTypeAnnotation _ -> DATE;
            case TimestampLogicalTypeAnnotation _ -> TIMESTAMP;
            default -> TIME;
          };
      case INT96 -> TIMESTAMP;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case BOOLEAN -> BOOLEAN;
      case BINARY, FIXED_LEN_BYTE_ARRAY -> logicalType == null ? BINARY : STRING;
    };
  }

  boolean isReadableAs(Field field) {
    return switch (this) {
      case BIGINT -> true;
      case TIME, UNSIGNED, NESTED -> false;
      default -> field.isText();
    };
  }

  Field.Type toFieldType() {
    return Field.Type.of(name().toLowerCase(Locale.ROOT));
  }
}
