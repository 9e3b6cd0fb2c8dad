package io.footfall.transforms.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.block.Bytes;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import org.apache.commons.lang3.Validate;

/**
 * How rows are encoded as lines of text. Delimiters are single bytes, or {@link #NONE}.
 *
 * @param nullString stands for NULL in columns of strings, and {@code nullOther} in the rest
 */
public record Delimited(
    Dialect dialect, int separator, int escape, int quote, String nullString, String nullOther)
    implements Serializable {
  public static final int NONE = -1000;

  /** Each line is one value, as it is. */
  public static final Delimited WHOLE_LINES =
      new Delimited(Dialect.HIVE, NONE, NONE, NONE, "\n", "\n");

  private static final HexFormat HEX_PAIRS = HexFormat.ofDelimiter(" ");

  public Delimited {
    Arguments.checkNotNull("dialect", dialect);
    checkByte("separator", separator);
    checkByte("escape", escape);
    checkByte("quote", quote);
    Arguments.checkNotNull("nullString", nullString);
    Arguments.checkNotNull("nullOther", nullOther);
  }

  private static void checkByte(String parameter, int value) {
    Validate.isTrue(
        value == NONE || (value >= Byte.MIN_VALUE && value <= 0xff),
        "%s must be a byte or NONE, but is %s",
        parameter,
        value);
  }

  /** The program whose format rules apply. */
  public enum Dialect {
    /** A line break can be escaped or quoted, and binary values are pairs of hex digits. */
    SQOOP,
    /** A line break always ends the row, and binary values are Base64. */
    HIVE,
    /** Hive's, with line breaks encoded as the escape and {@code n} or {@code r}. */
    HIVE_WITH_BREAKS
  }

  /** Hive's way, with {@code \N} for NULL. */
  public static Delimited forHive(int separator) {
    return new Delimited(Dialect.HIVE, separator, NONE, NONE, "\\N", "\\N");
  }

  /** Encodes each value as a field of a line. Refuses one that could not be read back. */
  public TextColumn spell(Field field, TextColumn values) {
    if (equals(WHOLE_LINES)) {
      return values;
    }
    byte[] marker = nullOf(field);
    boolean binary = isBinary(field);
    Bytes encoded = new Bytes();
    TextColumn fields =
        values.map((bytes, start, length, into) -> {
          byte[] value = Arrays.copyOfRange(bytes, start, start + length);
          encodeField(field, binary ? encode(value) : value, marker, encoded);
          into.add(encoded.elements(), 0, encoded.size());
        });
    String mark = quote == NONE ? "" : Character.toString(quote);
    return fields.replace(values::isNull, mark + new String(marker, UTF_8) + mark);
  }

  private void encodeField(Field field, byte[] value, byte[] marker, Bytes into) {
    into.size(0);
    enclose(into);
    for (byte b : value) {
      boolean isBreak = b == '\n' || b == '\r';
      if (b == escape || b == quote || (quote == NONE && (b == separator || isBreak))) {
        if (escape == NONE || (isBreak && dialect == Dialect.HIVE)) {
          String what =
              isBreak ? "a line break" : b == quote ? "the enclosing character" : "the separator";
          throw unreadable(
              field,
              "holds " + what,
              "--escaped-by '\\\\'",
              "'escape.delim' and 'serialization.escape.crlf'");
        }
        into.add((byte) escape);
      }
      into.add(isBreak && dialect == Dialect.HIVE_WITH_BREAKS ? (byte) (b == '\n' ? 'n' : 'r') : b);
    }
    if (into.holds(marker) || (dialect == Dialect.SQOOP && Arrays.equals(value, marker))) {
      String flag = field.type().isString() ? "--null-string" : "--null-non-string";
      throw unreadable(
          field,
          "equals the NULL marker",
          flag + " with text that no value equals",
          "'serialization.null.format'");
    }
    enclose(into);
  }

  private void enclose(Bytes into) {
    if (quote != NONE) {
      into.add((byte) quote);
    }
  }

  private FootfallException unreadable(Field field, String why, String flag, String property) {
    return ErrorCode.VALUE_NOT_ENCODABLE.toException(
        "A value of %s %s, so the text could not be read back. Add %s%s.",
        field.name(),
        why,
        flag,
        dialect == Dialect.SQOOP
            ? ""
            : " or, if the Hive table exists, set its serde's " + property);
  }

  byte[] nullOf(Field field) {
    return (field.type().isString() ? nullString : nullOther).getBytes(UTF_8);
  }

  static boolean isBinary(Field field) {
    return field.type().kind() == Field.Kind.BINARY;
  }

  private byte[] encode(byte[] binary) {
    return dialect == Dialect.SQOOP
        ? HEX_PAIRS.formatHex(binary).getBytes(UTF_8)
        : Base64.getEncoder().encode(binary);
  }

  /** Throws {@link IllegalArgumentException} for what is not binary in this dialect. */
  byte[] decode(String text) {
    return dialect == Dialect.SQOOP ? HEX_PAIRS.parseHex(text) : Base64.getDecoder().decode(text);
  }
}
