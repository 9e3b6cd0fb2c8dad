package io.footfall.benchmarks;

import io.footfall.testdata.Directories;
import io.footfall.testdata.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;

/**
 * The source database and output directory shared by the benchmarked programs.
 *
 * @param lastLoaded the last day of a full load; a year reserves its last day for the nightly run
 */
record Workspace(String name, Traffic traffic, LocalDate lastLoaded, Source source, Path directory)
    implements AutoCloseable {

  static Workspace open(Path work, Traffic traffic) throws IOException {
    boolean isYear = traffic.months().size() == 12;
    String period = isYear ? "year" : traffic.first().equals(traffic.last()) ? "day" : "month";
    return new Workspace(
        Report.format("%s of %,d", period, traffic.visits()),
        traffic,
        isYear ? traffic.last().minusDays(1) : traffic.last(),
        Source.open(work.resolve("sources"), traffic),
        Files.createTempDirectory(Files.createDirectories(work.resolve("runs")), period));
  }

  Command command(Object... arguments) {
    return Command.of(directory.resolveSibling("logs"), arguments);
  }

  void warm() {
    source.warm(traffic.months());
  }

  @Override
  public void close() {
    source.close();
    Directories.delete(directory);
  }
}
