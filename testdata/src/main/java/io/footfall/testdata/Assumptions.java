package io.footfall.testdata;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/**
 * Skips a test that needs something this machine lacks, and says what. With {@code CI=true} the
 * test fails instead, so that a green build means that every test ran.
 *
 * <pre>{@code
 * Path lzop = Assumptions.assumePresent(Assumptions.findOnPath("lzop"), "lzop");
 * }</pre>
 */
public final class Assumptions {
  private Assumptions() {}

  public static void assumeAvailable(boolean present, String description) {
    if (present) {
      return;
    }
    if (Boolean.parseBoolean(System.getenv("CI"))) {
      throw new AssertionError("CI must provide " + description);
    }
    throw new TestAbortedException("Needs " + description);
  }

  public static <T> T assumePresent(Optional<T> found, String description) {
    assumeAvailable(found.isPresent(), description);
    return found.orElseThrow();
  }

  /** The first program on the {@code PATH} that has one of some names. */
  public static Optional<Path> findOnPath(String... names) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .flatMap(directory -> Stream.of(names).map(name -> Path.of(directory, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
