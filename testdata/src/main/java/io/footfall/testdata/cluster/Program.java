package io.footfall.testdata.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** A process that a test started, with its output in files. */
public final class Program {
  private final Process process;
  private final Path out;
  private final Path err;

  /** The exit code and output of the process. */
  public record ExitResult(int exitCode, String out, String err) {
    /** Fails the test unless this is the exit code, and the output has all of the phrases. */
    public ExitResult exits(int expected, String... phrases) {
      if (exitCode != expected || !Arrays.stream(phrases).allMatch((out + err)::contains)) {
        throw new AssertionError(
            "Expected exit code %d and %s, but got %d after:%n%s%s"
                .formatted(expected, Arrays.toString(phrases), exitCode, out, err));
      }
      return this;
    }
  }

  /** Starts a process, whose output goes to files in its own working directory. */
  public Program(ProcessBuilder builder) throws IOException {
    out = Files.createTempFile(builder.directory().toPath(), "program-", ".out");
    err = Files.createTempFile(builder.directory().toPath(), "program-", ".err");
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  public static ExitResult run(Path directory, String... command)
      throws IOException, InterruptedException {
    return new Program(new ProcessBuilder(command).directory(directory.toFile())).waitForExit();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Waits for the process to exit, and kills it after a timeout of ten minutes. */
  public ExitResult waitForExit() throws IOException, InterruptedException {
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    return new ExitResult(process.waitFor(), Files.readString(out), Files.readString(err));
  }
}
