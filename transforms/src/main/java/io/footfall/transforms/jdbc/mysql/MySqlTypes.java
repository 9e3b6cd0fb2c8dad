package io.footfall.transforms.jdbc.mysql;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.jdbc.SqlType;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts between MySQL's type names and the dialect-independent types. */
final class MySqlTypes {
  private static final Pattern ARGUMENTS = Pattern.compile("\\((\\d+)(?:,(\\d+))?\\)");
  private static final Map<String, Integer> INTEGER_BITS =
      Map.of("boolean", 8, "tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64);

  private MySqlTypes() {}

  /** Parses a row of {@code information_schema.COLUMNS}. */
  static SqlType parseCatalogType(
      String dataType, String declaration, String charset, long maxCharacters, long maxBytes) {
    SqlType.Kind kind = getKind(dataType);
    Matcher arguments = ARGUMENTS.matcher(declaration);
    boolean hasArguments = kind != SqlType.Kind.ENUM && arguments.find();
    long first = hasArguments ? Long.parseLong(arguments.group(1)) : 0;
    int second =
        hasArguments && arguments.group(2) != null ? Integer.parseInt(arguments.group(2)) : 0;
    boolean unsigned = kind != SqlType.Kind.ENUM && declaration.contains("unsigned");
    return switch (kind) {
      case INTEGER -> new SqlType(kind, declaration, unsigned, getBits(dataType), 0, 0, "");
      case BIT, DECIMAL, FLOAT, DOUBLE ->
          new SqlType(kind, declaration, unsigned, first, second, 0, "");
      case DATETIME, TIMESTAMP, TIME ->
          new SqlType(kind, declaration, false, 0, (int) first, 0, "");
      default -> new SqlType(kind, declaration, false, maxCharacters, 0, maxBytes, charset);
    };
  }

  /** Parses the driver's metadata. {@code typeName} is such as {@code INT UNSIGNED}. */
  static SqlType parseResultType(String typeName, int precision, int scale) {
    String dataType = typeName.toLowerCase(Locale.ROOT).replace(" unsigned", "");
    SqlType.Kind kind = getKind(dataType);
    boolean unsigned = dataType.length() < typeName.length();
    return switch (kind) {
      case INTEGER -> new SqlType(kind, typeName, unsigned, getBits(dataType), 0, 0, "");
      // The driver reports a display width, whether or not the scale is fixed.
      case FLOAT, DOUBLE -> new SqlType(kind, typeName, unsigned, 0, 0, 0, "");
      default -> new SqlType(kind, typeName, unsigned, precision, scale, 0, "");
    };
  }

  /** The column type for {@code type} in DDL. */
  static String getDeclaration(Field.Type type) {
    return switch (type.kind()) {
      case STRING -> "MEDIUMTEXT";
      case TIMESTAMP -> "DATETIME";
      default -> type.hiveName().toUpperCase(Locale.ROOT);
    };
  }

  private static int getBits(String dataType) {
    return requireNonNull(INTEGER_BITS.get(dataType));
  }

  private static SqlType.Kind getKind(String dataType) {
    return switch (dataType) {
      case "year" -> SqlType.Kind.YEAR;
      case "bit" -> SqlType.Kind.BIT;
      case "decimal" -> SqlType.Kind.DECIMAL;
      case "float" -> SqlType.Kind.FLOAT;
      case "double" -> SqlType.Kind.DOUBLE;
      case "date" -> SqlType.Kind.DATE;
      case "datetime" -> SqlType.Kind.DATETIME;
      case "timestamp" -> SqlType.Kind.TIMESTAMP;
      case "time" -> SqlType.Kind.TIME;
      case "char" -> SqlType.Kind.CHAR;
      case "varchar" -> SqlType.Kind.VARCHAR;
      case "tinytext", "text", "mediumtext", "longtext", "null" -> SqlType.Kind.TEXT;
      case "enum", "set" -> SqlType.Kind.ENUM;
      case "json" -> SqlType.Kind.JSON;
      case "binary" -> SqlType.Kind.BINARY;
      case "varbinary" -> SqlType.Kind.VARBINARY;
      case "tinyblob", "blob", "mediumblob", "longblob" -> SqlType.Kind.BLOB;
      default -> INTEGER_BITS.containsKey(dataType) ? SqlType.Kind.INTEGER : SqlType.Kind.OTHER;
    };
  }
}
