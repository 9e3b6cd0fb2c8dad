package io.footfall.runners.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process of the launcher. Its messages and its log are followed while a test waits on it. */
final class Launch implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(10);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(2);
  private static final String COMMIT_STEP_PREFIX = "Commit step ";

  private final long started = System.nanoTime();
  private final Path out;
  private final Path temporaryDirectory;
  private final List<Path> earlierLogs;
  private final Process process;
  private final Tail messages = new Tail();
  private final Tail log = new Tail();
  private String activity = "Starting";
  private int commitStepCount;

  Launch(ProcessBuilder command, Path outputDirectory, Path temporaryDirectory) throws IOException {
    this.temporaryDirectory = temporaryDirectory;
    earlierLogs = logs();
    out = outputDirectory.resolve("out");
    Path err = outputDirectory.resolve("err");
    process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    messages.open(err);
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  String messages() {
    return messages.toString();
  }

  /** The log so far. It is held open, so it is here even after a success has deleted it. */
  String log() {
    return log.toString();
  }

  /** The number of commit steps that have started. */
  int commitStepCount() {
    return commitStepCount;
  }

  /** The latest progress line or commit step. */
  String activity() {
    return activity;
  }

  /** Waits for a condition, and returns false if the process ends first. */
  boolean waitUntil(BooleanSupplier condition) throws IOException {
    while (true) {
      boolean alive = process.isAlive();
      follow();
      if (!alive || condition.getAsBoolean()) {
        return alive;
      }
      assertThat(age()).as("time taken by:%n%s%s", messages, log).isLessThan(TIMEOUT);
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
  }

  void await(BooleanSupplier condition) throws IOException {
    assertThat(waitUntil(condition)).as("still running after:%n%s%s", messages, log).isTrue();
  }

  FootfallFixture.Result finish() throws IOException {
    waitUntil(() -> false);
    return new FootfallFixture.Result(
        process.exitValue(), Files.readString(out), messages(), List.of());
  }

  /** Sends SIGKILL, and returns whether that is what ended the process. */
  boolean kill() throws IOException {
    int exitCode = process.destroyForcibly().onExit().join().exitValue();
    follow();
    return exitCode == 128 + 9;
  }

  private void follow() throws IOException {
    if (log.file == null) {
      for (Path file : logs()) {
        if (!earlierLogs.contains(file)) {
          log.open(file);
        }
      }
    }
    if (messages.readAppended()) {
      activity = messages().lines().reduce((earlier, later) -> later).orElseThrow();
    }
    if (log.readAppended()) {
      List<String> steps = log().lines().filter(line -> line.contains(COMMIT_STEP_PREFIX)).toList();
      if (steps.size() > commitStepCount) {
        commitStepCount = steps.size();
        activity =
            steps.get(commitStepCount - 1).replaceFirst(".*" + COMMIT_STEP_PREFIX, "Publish: ");
      }
    }
  }

  private List<Path> logs() throws IOException {
    try (Stream<Path> files = Files.list(temporaryDirectory)) {
      return files.filter(file -> file.toString().matches(".*/footfall-\\d+\\.log")).toList();
    }
  }

  @Override
  public void close() throws IOException {
    try (messages;
        log) {
      kill();
    }
  }

  /** What has been read of a growing file. */
  private static final class Tail implements AutoCloseable {
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();
    private @Nullable InputStream file;

    void open(Path path) throws IOException {
      file = new FileInputStream(path.toFile());
    }

    boolean readAppended() throws IOException {
      return file != null && file.transferTo(text) > 0;
    }

    @Override
    public String toString() {
      return text.toString(UTF_8);
    }

    @Override
    public void close() throws IOException {
      if (file != null) {
        file.close();
      }
    }
  }
}
