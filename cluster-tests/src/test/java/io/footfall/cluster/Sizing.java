package io.footfall.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.testdata.cluster.Databases;
import io.footfall.testdata.cluster.Gateway;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Measures what the sizing table in {@code docs/cluster.md} starts from. Run it with {@code make
 * test-cluster CLUSTER_TESTS=Sizing}, and read {@code cluster-tests/target/sizing.txt}.
 *
 * <p>All visits are on one day, so that the day, like the year, is too large for one task and fills
 * its buckets. One task runs at a time, in a heap that it shares with the driver.
 */
class Sizing {
  private static final String ONE_TASK = "--master local[1] --driver-memory 1g";

  @TempDir Path directory;

  @Test
  void measureOneMillionVisits() throws Exception {
    Gateway gateway = new Gateway(directory);
    gateway.set("spark.driver.extraJavaOptions", "-XX:+UseParallelGC");
    Databases databases = Databases.create();
    databases.writeLocalSettings(directory);
    LocalDate day = LocalDate.of(2019, 7, 1);
    ChatTables.load(databases.chat(), Traffic.of(1, day, day, 1_000_000));

    StringBuilder report =
        new StringBuilder(gateway.submit(ONE_TASK, "visits --all").waitForExit().exits(0).out());

    Map<Integer, String> titles = new HashMap<>();
    Map<Integer, long[]> stages = new TreeMap<>();
    for (String line : gateway.events()) {
      JsonNode event = new ObjectMapper().readTree(line);
      for (JsonNode stage : event.path("Stage IDs")) {
        titles.put(stage.asInt(), event.path("Properties").path("spark.job.description").asText());
      }
      JsonNode task = event.path("Task Metrics");
      if (task.isObject()) {
        long[] sums = stages.computeIfAbsent(event.path("Stage ID").asInt(), id -> new long[4]);
        sums[0]++;
        sums[1] += task.path("Executor Run Time").asLong();
        sums[2] += task.at("/Shuffle Write Metrics/Shuffle Bytes Written").asLong();
        sums[3] = Math.max(sums[3], task.at("/Shuffle Read Metrics/Local Bytes Read").asLong());
      }
    }
    assertThat(stages).isNotEmpty();
    stages.forEach((id, sums) ->
        report.append(
            "%s, stage %d: %d tasks, %,d ms, %,d bytes shuffled, at most %,d into a task%n"
                .formatted(titles.get(id), id, sums[0], sums[1], sums[2], sums[3])));
    for (String layer : new String[] {"ods", "dwd", "dws"}) {
      Path files = directory.resolve("warehouse/itcast_" + layer + ".db");
      report.append("%s: %,d bytes%n".formatted(layer, FileUtils.sizeOfDirectory(files.toFile())));
    }
    Files.writeString(Path.of("target/sizing.txt"), report);
  }
}
