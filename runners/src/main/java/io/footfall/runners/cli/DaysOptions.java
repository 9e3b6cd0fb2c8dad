package io.footfall.runners.cli;

import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.session.RunContext;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The ways to name days. */
final class DaysOptions {
  /** The year comes first, as day and month can't be told apart otherwise. */
  private static final Pattern DATE =
      Pattern.compile("([12]\\d{3})(?:[-/.](\\d{1,2})[-/.](\\d{1,2})|(\\d{2})(\\d{2}))");

  @Option(
      names = "--date",
      paramLabel = "DAY",
      description = "One day, such as 2019-07-01 (default: yesterday).")
  @Nullable LocalDate date;

  @Option(names = "--from", paramLabel = "DAY", description = "The first of a range of days.")
  @Nullable LocalDate from;

  @Option(names = "--to", paramLabel = "DAY", description = "The last of them, included.")
  @Nullable LocalDate to;

  @Option(names = "--all", description = "Every day that the source holds.")
  boolean all;

  static LocalDate parseDate(String typed) {
    Matcher parts = DATE.matcher(typed.strip());
    if (!parts.matches()) {
      throw new TypeConversionException(
          "'" + typed + "' is not a date. Put the year first: 2019-07-01");
    }
    int month = parts.group(2) != null ? 2 : 4;
    try {
      return LocalDate.of(
          Integer.parseInt(parts.group(1)),
          Integer.parseInt(parts.group(month)),
          Integer.parseInt(parts.group(month + 1)));
    } catch (DateTimeException e) {
      throw new TypeConversionException("the calendar has no '" + typed + "'");
    }
  }

  private Optional<Days> chosen() {
    if ((date != null ? 1 : 0) + (from != null || to != null ? 1 : 0) + (all ? 1 : 0) > 1) {
      throw FootfallException.usage("Give only one of --date, --from with --to, and --all.");
    }
    if (all) {
      return Optional.of(new Days.All());
    }
    if (from == null && to == null) {
      return Optional.ofNullable(date).map(day -> new Days.Between(day, day));
    }
    if (from == null || to == null) {
      throw ErrorCode.MISSING_FLAG.toException("--from and --to go together. Give both.");
    }
    if (to.isBefore(from)) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "--from %s is after --to %s. Swap them.", from, to);
    }
    return Optional.of(new Days.Between(from, to));
  }

  /** Refuses a wrong mix of options now. Which day is yesterday depends on the run. */
  Function<RunContext, Days> checked() {
    Optional<Days> chosen = chosen();
    return context ->
        chosen.orElseGet(() -> new Days.Between(context.yesterday(), context.yesterday()));
  }
}
