package io.footfall.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Markdown table, printed and saved a line at a time so that a long run shows its progress. */
record Report(Path file) {
  void begin() throws IOException {
    Files.writeString(file, "");
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    line(
        format(
            "- Machine: %d cores of %s, %.0f GB, %s, Java %s.",
            system.getAvailableProcessors(),
            processor(),
            system.getTotalMemorySize() / 0x1p30,
            system.getName(),
            Runtime.version()));
    line(
        """
        - Times are of whole processes, start-up included. Memory is the peak resident set, \
        without the database server's.
        - Footfall runs with `%s`; Spark SQL and Hive with `%s`; DuckDB with its default limits.
        - An untimed job comes first, so that the launcher has its class archive.
        - MariaDB shares the cores, with `%s` for every program.
        - DuckDB has no ORC: it reads the counted columns of the same DWD as Parquet, converted \
        untimed, and writes partitioned Parquet.
        - "Same rows" means that every column of every result row digests as Footfall's does.
        - The goals for a year are set for 10 million visits.

        | Case | Run | Seconds | Peak MB | Ratio | Goal | Notes |
        |---|---|--:|--:|--:|---|---|\
        """
            .formatted(Command.FOOTFALL_OPTS, Jvm.HEAP, String.join(" ", Source.OPTIONS)));
  }

  void time(String name, String run, Timing timing) throws IOException {
    row(name, run, timing, "", "", steps(timing));
  }

  /** A peer's line, once its results are known to equal Footfall's. */
  void peer(
      String name, String peer, Outcome peerResult, Outcome footfallResult, @Nullable Goal goal)
      throws IOException {
    footfallResult.results().checkEquals(peer, peerResult.results());
    double ratio = peerResult.timing().over(footfallResult.timing());
    String notes =
        format("same %,d rows. %s", footfallResult.results().rows(), steps(peerResult.timing()));
    row(name, peer, peerResult.timing(), format("%.2f", ratio), verdict(goal, ratio), notes);
  }

  void ratio(String name, String run, Timing timing, double ratio, String of, @Nullable Goal goal)
      throws IOException {
    String notes = of + ". " + steps(timing);
    row(name, run, timing, format("%.2f", ratio), verdict(goal, ratio), notes);
  }

  /** A table of its own, with nothing but seconds. */
  void seconds(String header, Map<String, List<Timing>> rows) throws IOException {
    line("\n| " + header + " |\n|---|" + "--:|".repeat(header.split("\\|", -1).length - 1));
    for (Map.Entry<String, List<Timing>> row : rows.entrySet()) {
      line(
          row.getValue().stream()
              .map(timing -> format("%.1f", timing.seconds()))
              .collect(joining(" | ", "| " + row.getKey() + " | ", " |")));
    }
  }

  @FormatMethod
  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  private void row(String name, String run, Timing timing, String ratio, String goal, String notes)
      throws IOException {
    line(
        format(
            timing.seconds() < 10
                ? "| %s | %s | %.2f | %,d | %s | %s | %s |"
                : "| %s | %s | %.1f | %,d | %s | %s | %s |",
            name,
            run,
            timing.seconds(),
            timing.peakBytes() >> 20,
            ratio,
            goal,
            notes.strip()));
  }

  private void line(String text) throws IOException {
    byte[] bytes = (text + "\n").getBytes(UTF_8);
    Files.write(file, bytes, APPEND);
    System.out.write(bytes);
    System.out.flush();
  }

  private static String verdict(@Nullable Goal goal, double ratio) {
    return goal == null ? "" : goal.verdict(ratio);
  }

  private static String steps(Timing timing) {
    return timing.steps().entrySet().stream()
        .map(step -> format("%s %.1f", step.getKey(), step.getValue()))
        .collect(joining(", "));
  }

  private static String processor() throws IOException {
    return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.replaceFirst(".*?: ", ""))
        .findFirst()
        .orElse(System.getProperty("os.arch"));
  }
}
