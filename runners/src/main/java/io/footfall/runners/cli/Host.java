package io.footfall.runners.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.runners.engine.Runner;
import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.FootfallException;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.function.Consumer;

/**
 * The process that a command runs in.
 *
 * @param out for results
 * @param err for progress and messages
 * @param terminal whether a person is watching {@code err}
 * @param observer is called before each change to the warehouse
 * @param failureListener is called with each reported failure that has an error code
 */
public record Host(
    PrintWriter out,
    PrintWriter err,
    boolean terminal,
    Clock clock,
    Runner defaultRunner,
    CommitGuard observer,
    Consumer<FootfallException> failureListener) {

  /** Whether results go straight to a person, rather than to a file or a program. */
  @SuppressWarnings("SystemConsoleNull") // Java 25 again has a console only on a terminal.
  static boolean hasConsole() {
    return System.console() != null;
  }

  public static Host ofProcess(Runner defaultRunner) {
    // Java can't tell whether standard error alone is a terminal, so the launcher says.
    boolean terminal =
        Boolean.parseBoolean(System.getProperty("footfall.terminal", "" + hasConsole()));
    return new Host(
        new PrintWriter(System.out, true, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        terminal,
        Clock.systemUTC(),
        defaultRunner,
        (_, _) -> {},
        _ -> {});
  }
}
