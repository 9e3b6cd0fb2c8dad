package io.footfall.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A process to time from its start to its exit. GNU time reports its peak memory.
 *
 * @param logs where its output goes; the last process's stays there
 * @param exit the exit code that it must end with
 */
record Command(Path logs, List<String> arguments, int exit) {
  /** Footfall's heap, and any other JVM options that a profiling run adds. */
  static final String FOOTFALL_OPTS = System.getenv().getOrDefault("FOOTFALL_OPTS", "-Xmx2g");

  static Command of(Path logs, Object... arguments) {
    return new Command(logs, List.of(), 0).with(arguments);
  }

  Command with(Object... more) {
    Stream<String> added = Stream.of(more).map(Object::toString);
    return new Command(logs, Stream.concat(arguments.stream(), added).toList(), exit);
  }

  Command exitingWith(int code) {
    return new Command(logs, arguments, code);
  }

  Command onCores(int cores) {
    return of(logs, "taskset", "--cpu-list", "0-" + (cores - 1)).with(arguments.toArray());
  }

  /** Where the launcher keeps its class archive. */
  Path cache() {
    return logs.resolveSibling("cache");
  }

  Timing time() throws IOException, InterruptedException {
    Path output = Files.createDirectories(logs).resolve("output");
    Path errors = logs.resolve("errors");
    Path memory = logs.resolve("memory");
    ProcessBuilder builder =
        new ProcessBuilder(
                of(logs, "time", "--quiet", "--format=%M", "--output=" + memory)
                    .with(arguments.toArray())
                    .arguments())
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().put("FOOTFALL_OPTS", FOOTFALL_OPTS);
    builder.environment().put("FOOTFALL_CACHE", cache().toString());
    // Flush dirty pages, so that this process is not charged for the previous one's writes.
    new ProcessBuilder("sync", "--file-system", logs.toString()).start().waitFor();

    long start = System.nanoTime();
    int code = builder.start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (code != exit) {
      throw new IOException(
          "Exit code %d from %s%nIts output is in %s"
              .formatted(code, String.join(" ", arguments), logs));
    }
    long kilobytes = Long.parseLong(Files.readString(memory).strip());
    // Output of that size is rows, not a summary.
    return Timing.of(
        seconds, kilobytes * 1024, Files.size(output) > 1 << 24 ? "" : Files.readString(output));
  }

  Timing medianOf(int runs) throws IOException, InterruptedException {
    List<Timing> timings = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      timings.add(time());
    }
    return Timing.median(timings);
  }
}
