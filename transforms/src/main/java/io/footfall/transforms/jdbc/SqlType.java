package io.footfall.transforms.jdbc;

import java.io.Serializable;

/**
 * A column type, independent of the dialect. An attribute that does not apply to {@code kind} is 0
 * or empty.
 *
 * @param declaration the server's name for it, such as {@code varchar(32)}; only its dialect parses
 *     it
 * @param precision the bits of an integer or bit string, the digits of a number with a fixed scale,
 *     or the characters of a string
 * @param scale the fractional digits of a number or of a time's seconds
 */
public record SqlType(
    Kind kind,
    String declaration,
    boolean unsigned,
    long precision,
    int scale,
    long maxBytes,
    String charset)
    implements Serializable {

  /** A type without its parameters. */
  public enum Kind {
    INTEGER,
    YEAR,
    BIT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    DATE,
    /** A date and time with no time zone. */
    DATETIME,
    /** An instant, which is sent in the session's time zone. */
    TIMESTAMP,
    TIME,
    CHAR,
    VARCHAR,
    TEXT,
    /** Text that is restricted to declared values. */
    ENUM,
    JSON,
    BINARY,
    VARBINARY,
    BLOB,
    OTHER
  }

  public boolean isInteger() {
    return kind == Kind.INTEGER;
  }

  /** Whether this is an integer type whose values all fit in a signed integer of {@code bits}. */
  public boolean fitsSignedInteger(int bits) {
    return isInteger() && precision + (unsigned ? 1 : 0) <= bits;
  }

  public boolean isExactNumber() {
    return isInteger() || kind == Kind.DECIMAL;
  }

  /** Whether the server rounds numbers to {@link #scale} fractional digits. */
  public boolean hasFixedScale() {
    return kind == Kind.DECIMAL || ((kind == Kind.FLOAT || kind == Kind.DOUBLE) && precision > 0);
  }

  /** Whether a value is a date, with or without a time. */
  public boolean hasDate() {
    return kind == Kind.DATE || kind == Kind.DATETIME || kind == Kind.TIMESTAMP;
  }

  /** Whether this is a string type with a declared length. */
  public boolean isBoundedText() {
    return kind == Kind.CHAR || kind == Kind.VARCHAR;
  }

  public boolean isText() {
    return isBoundedText() || kind == Kind.TEXT || kind == Kind.ENUM || kind == Kind.JSON;
  }

  public boolean isBinary() {
    return kind == Kind.BINARY || kind == Kind.VARBINARY || kind == Kind.BLOB;
  }

  @Override
  public String toString() {
    return declaration;
  }
}
