package io.footfall.transforms.block;

import io.footfall.transforms.failure.Arguments;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** A column's name and type, with the comment that tables get for it. */
public record Field(String name, Type type, String comment) implements Serializable {

  public Field {
    Arguments.checkNotNull("name", name);
    Arguments.checkNotNull("type", type);
    Arguments.checkNotNull("comment", comment);
  }

  /** A type without its parameters. */
  public enum Kind {
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    BOOLEAN,
    STRING,
    VARCHAR,
    CHAR,
    BINARY,
    DATE,
    TIMESTAMP,
    /** An array, map, struct or union. */
    NESTED,
    /** Any other type. Its values are held as text. */
    OTHER
  }

  /**
   * A column type.
   *
   * @param hiveName as in Hive's DDL, such as {@code decimal(9,2)}
   * @param arguments the numbers in parentheses: a length, or a precision and a scale
   */
  public record Type(String hiveName, Kind kind, List<Integer> arguments) implements Serializable {
    public static final Type STRING = of("string");
    public static final Type INT = of("int");
    public static final Type BIGINT = of("bigint");
    public static final Type DATE = of("date");

    /** Text that is copied unchanged, but has the NULL marker of non-strings in delimited files. */
    public static final Type NON_STRING = of("non-string");

    /** Parses {@code hiveName}. No other code inspects that text. */
    public static Type of(String hiveName) {
      if (Arguments.checkNotBlank("hiveName", hiveName).contains("<")) {
        return new Type(hiveName, Kind.NESTED, List.of());
      }
      String name = StringUtils.substringBefore(hiveName, '(');
      String arguments = Objects.toString(StringUtils.substringBetween(hiveName, "(", ")"), "");
      return new Type(
          hiveName,
          EnumUtils.getEnumIgnoreCase(Kind.class, name, Kind.OTHER),
          Stream.of(StringUtils.split(arguments, ", ")).map(Integer::valueOf).toList());
    }

    public int argument(int index) {
      return arguments.get(index);
    }

    /** Whether a block holds the values as text, as it does for all but integer types. */
    public boolean isText() {
      return switch (kind) {
        case TINYINT, SMALLINT, INT, BIGINT -> false;
        default -> true;
      };
    }

    public boolean isString() {
      return kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
    }
  }

  public static Field string(String name, String comment) {
    return new Field(name, Type.STRING, comment);
  }

  public static Field integer(String name, String comment) {
    return new Field(name, Type.INT, comment);
  }

  public static Field bigint(String name, String comment) {
    return new Field(name, Type.BIGINT, comment);
  }

  public static Field date(String name, String comment) {
    return new Field(name, Type.DATE, comment);
  }

  public static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }

  public boolean isText() {
    return type.isText();
  }
}
