package io.footfall.transforms.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.write.TableFormat;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.hive.common.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Validates partition values. The metastore compares them as text, so a non-canonical encoding of a
 * value would create a second partition, which an overwrite does not replace.
 */
final class PartitionValues {
  private static final int MAX_NAME_BYTES = 255;

  private PartitionValues() {}

  static void checkType(TableFormat table, Field key) {
    if (EnumSet.of(
            Field.Kind.DECIMAL,
            Field.Kind.FLOAT,
            Field.Kind.DOUBLE,
            Field.Kind.TIMESTAMP,
            Field.Kind.BINARY)
        .contains(key.type().kind())) {
      throw ErrorCode.UNSUPPORTED_TYPE.toException(
          "The partition key %s of %s is %s, which has no canonical encoding. Use a table whose keys are text, whole numbers, dates or booleans.",
          key.name(), table.table(), key.type().hiveName());
    }
  }

  /** The partition value for a row's {@code value}, which has the type of {@code key}. */
  static String of(Field key, @Nullable String value) {
    if (value == null) {
      return StoredTable.NULL_PARTITION;
    }
    checkName(key, value);
    return value;
  }

  /** Checks a value that the user typed. */
  static void checkLiteral(TableFormat table, Field key, String value) {
    checkName(key, value);
    if (value.equals(StoredTable.NULL_PARTITION)) {
      return;
    }
    if (!isCanonical(key.type(), value)) {
      throw ErrorCode.INVALID_PARTITION_VALUE.toException(
          "The partition key %s of %s is %s, for which \"%s\" is not canonical. %s",
          key.name(),
          table.table(),
          key.type().hiveName(),
          value,
          key.type().isString()
              ? "Give a shorter value."
              : "Give it as Hive does, such as 7, 2019-07-01 or true.");
    }
  }

  private static void checkName(Field key, String value) {
    if (value.isEmpty()) {
      throw ErrorCode.INVALID_PARTITION_VALUE.toException(
          "A value of %s is empty, which no Hive partition can be. Give another, or select NULLIF(%1$s, '') AS %1$s in a query.",
          key.name());
    }
    // The metastore's database ignores trailing spaces, and a directory name has a maximum length.
    if (value.endsWith(" ")
        || FileUtils.makePartName(List.of(key.name()), List.of(value)).getBytes(UTF_8).length
            > MAX_NAME_BYTES) {
      throw ErrorCode.INVALID_PARTITION_VALUE.toException(
          "The %s \"%s\" ends in a space or is too long, so no Hive partition can have it. Trim it in a query.",
          key.name(), value);
    }
  }

  private static boolean isCanonical(Field.Type type, String value) {
    try {
      return value.equals(Casts.text(Casts.to(type, TextColumn.of(List.of(value)), "")).value(0));
    } catch (FootfallException doesNotFit) {
      return false;
    }
  }
}
