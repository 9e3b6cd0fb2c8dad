package io.footfall.runners.cli;

import io.footfall.transforms.text.Delimited;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The twins of {@link TextOptions} that an export has, and that win over those. */
final class InputTextOptions {
  @Option(
      names = "--input-fields-terminated-by",
      paramLabel = "CHAR",
      description = "As --fields-terminated-by.")
  @Nullable String separator;

  @Option(names = "--input-escaped-by", paramLabel = "CHAR", description = "As --escaped-by.")
  @Nullable String escape;

  @Option(names = "--input-enclosed-by", paramLabel = "CHAR", description = "As --enclosed-by.")
  @Nullable String quote;

  @Option(names = "--input-null-string", paramLabel = "TEXT", description = "As --null-string.")
  @Nullable String nullString;

  @Option(
      names = "--input-null-non-string",
      paramLabel = "TEXT",
      description = "As --null-non-string.")
  @Nullable String nullOther;

  Delimited over(TextOptions text) {
    text.separator = separator == null ? text.separator : separator;
    text.escape = escape == null ? text.escape : escape;
    text.quote = quote == null ? text.quote : quote;
    text.nullString = nullString == null ? text.nullString : nullString;
    text.nullOther = nullOther == null ? text.nullOther : nullOther;
    return text.forFiles();
  }
}
