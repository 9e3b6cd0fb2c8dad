package io.footfall.transforms.failure;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A failure that the user can act on. Its message says what is wrong, where, and what to do.
 *
 * <p>{@link ErrorCode#toException} creates one with a specific code. The factory methods here use
 * the generic code of their {@link Kind}.
 */
public final class FootfallException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The category of the failure, which determines the exit code. */
  public enum Kind {
    /** The command line or the settings are wrong. */
    USAGE,
    /** The data is invalid, or would be lost. */
    REFUSED,
    /** A database, the metastore or a file system failed. */
    SERVICE,
    /** Another run is writing to the warehouse. */
    LOCKED
  }

  private final ErrorCode code;

  @FormatMethod
  FootfallException(ErrorCode code, @Nullable Throwable cause, String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments), cause);
    this.code = code;
  }

  @FormatMethod
  public static FootfallException usage(String format, Object... arguments) {
    return new FootfallException(ErrorCode.INVALID_ARGUMENT, null, format, arguments);
  }

  @FormatMethod
  public static FootfallException refused(String format, Object... arguments) {
    return new FootfallException(ErrorCode.INVALID_DATA, null, format, arguments);
  }

  @FormatMethod
  public static FootfallException service(
      @Nullable Throwable cause, String format, Object... arguments) {
    return new FootfallException(ErrorCode.SERVICE_FAILURE, cause, format, arguments);
  }

  @FormatMethod
  public static FootfallException locked(String format, Object... arguments) {
    return new FootfallException(ErrorCode.LOCK_HELD, null, format, arguments);
  }

  public Kind kind() {
    return code.kind();
  }

  public ErrorCode code() {
    return code;
  }

  /** Finds the outermost cause of a type, under the wrappers that runners add. */
  public static <T extends Throwable> Optional<T> find(Throwable thrown, Class<T> type) {
    return causes(thrown).filter(type::isInstance).map(type::cast).findFirst();
  }

  /** The first line of the innermost cause, which is the most specific. */
  public static String reason(Throwable thrown) {
    return causes(thrown)
        .flatMap(cause -> Stream.ofNullable(cause.getMessage()))
        .flatMap(message -> message.lines().limit(1))
        .reduce((outer, inner) -> inner)
        .orElse(thrown.getClass().getSimpleName())
        .replaceFirst("\\.$", "");
  }

  private static Stream<Throwable> causes(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(50);
  }
}
