package io.footfall.runners.cli;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.text.Delimited;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe delimited text. */
final class TextOptions {
  static final String[] FLAGS = {
    "--fields-terminated-by", "--escaped-by", "--enclosed-by", "--null-string", "--null-non-string"
  };

  @Option(
      names = "--fields-terminated-by",
      paramLabel = "CHAR",
      description = "Such as , or \\t or \\001 (default: a comma; in Hive, \\001).")
  @Nullable String separator;

  @Option(
      names = "--escaped-by",
      paramLabel = "CHAR",
      description = "What precedes a separator or line break within a value.")
  @Nullable String escape;

  @Option(
      names = "--enclosed-by",
      paramLabel = "CHAR",
      description = "What stands around each value.")
  @Nullable String quote;

  @Option(
      names = "--null-string",
      paramLabel = "TEXT",
      description = "NULL in a column of text (default: null; in Hive, \\N).")
  @Nullable String nullString;

  @Option(
      names = "--null-non-string",
      paramLabel = "TEXT",
      description = "NULL in the other columns.")
  @Nullable String nullOther;

  Delimited forFiles() {
    return checked(
        new Delimited(
            Delimited.Dialect.SQOOP,
            mark("--fields-terminated-by", separator, ','),
            mark("--escaped-by", escape, Delimited.NONE),
            mark("--enclosed-by", quote, Delimited.NONE),
            marker(nullString, "null"),
            marker(nullOther, "null")));
  }

  Delimited forHive() {
    String marker = marker(nullString, marker(nullOther, "\\N"));
    if (!marker(nullOther, marker).equals(marker)) {
      throw FootfallException.usage(
          "A Hive table has one marker for NULL. Give --null-string and --null-non-string the same.");
    }
    return checked(
        new Delimited(
            Delimited.Dialect.HIVE,
            mark("--fields-terminated-by", separator, 1),
            mark("--escaped-by", escape, Delimited.NONE),
            Delimited.NONE,
            marker,
            marker));
  }

  private static Delimited checked(Delimited text) {
    int separator = text.separator();
    boolean isAmbiguous =
        separator == Delimited.NONE
            || IntStream.of(text.escape(), text.quote(), '\n', '\r')
                .anyMatch(other -> other == separator)
            || (text.escape() != Delimited.NONE && text.escape() == text.quote())
            || (text.nullString() + text.nullOther())
                .chars()
                .anyMatch(c -> c == separator || c == '\n' || c == '\r');
    if (isAmbiguous) {
      throw FootfallException.usage(
          "The separator, the escape, the enclosing character, line breaks and the NULL markers must all differ.");
    }
    return text;
  }

  /** Sqoop puts this text into Java code, so its users double each backslash. */
  private static String marker(@Nullable String typed, String usual) {
    return typed == null ? usual : typed.replace("\\\\", "\\");
  }

  /** A character, or Sqoop's spelling of one. As there, {@code \0} is none. */
  private static int mark(String flag, @Nullable String typed, int usual) {
    if (typed == null) {
      return usual;
    }
    int code = -1;
    if (typed.length() == 1) {
      code = typed.charAt(0);
    } else if (typed.matches("\\\\0[0-7]{0,3}")) {
      code = Integer.parseInt(typed.substring(1), 8);
    } else if (typed.matches("(?i)\\\\(0x|u00)[0-9a-f]{1,2}")) {
      code = Integer.parseInt(typed.replaceFirst("(?i)\\\\(0x|u00)", ""), 16);
    } else if (typed.matches("\\\\[tbnr\\\\\"']")) {
      code = "\t\b\n\r\\\"'".charAt("tbnr\\\"'".indexOf(typed.charAt(1)));
    }
    if (code < 0 || code > 127) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "%s must be one ASCII character, or an escape such as \\t or \\001, not %s.",
          flag, typed);
    }
    return code == 0 ? Delimited.NONE : code;
  }
}
