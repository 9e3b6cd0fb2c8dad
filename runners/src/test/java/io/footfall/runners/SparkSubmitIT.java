package io.footfall.runners;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.testdata.Assumptions;
import io.footfall.testdata.cluster.Databases;
import io.footfall.testdata.cluster.Gateway;
import io.footfall.testdata.cluster.Program;
import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.events.HBaseServer;
import io.footfall.testdata.events.StarRows;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.reference.Weblog;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundle, on Spark's own jars instead of those that Maven chose. */
class SparkSubmitIT {
  private static final String TWO_EXECUTORS = "--master local-cluster[2,1,1024]";

  @TempDir Path directory;
  private Gateway gateway;
  private Databases databases;

  @BeforeEach
  void setUp() throws IOException {
    Assumptions.assumeAvailable(
        System.getProperty("footfall.dist.version") != null,
        "a fresh bundle (run make test, or mvn with -Pdist)");
    gateway = new Gateway(directory);
    databases = Databases.create();
    databases.writeLocalSettings(directory);
  }

  @Test
  void countsOnTwoExecutorsAndShowsThemNoPassword() throws Exception {
    ChatTables.insert(
        databases.chat(),
        Traffic.of(1, LocalDate.of(2019, 7, 1), LocalDate.of(2019, 7, 3), 300).toList());
    gateway.set("spark.driver.defaultJavaOptions", "-Dfootfall.terminal=true");

    Program.ExitResult exitResult =
        gateway.submit(TWO_EXECUTORS, "visits --all --json").waitForExit().exits(0, "100%");

    assertThat(new ObjectMapper().readTree(exitResult.out()).path("status").asText())
        .isEqualTo("ok");
    assertThat(databases.findCountDifferences()).isEmpty();
    assertThat(gateway.events())
        .noneMatch(event -> event.contains(databases.chat().password()))
        .filteredOn(event -> event.contains("SparkListenerTaskEnd"))
        .anyMatch(task -> task.contains("\"Executor ID\":\"0\""))
        .anyMatch(task -> task.contains("\"Executor ID\":\"1\""));
  }

  @Test
  void weblogGivesTheExpectedTablesOnTwoExecutors() throws Exception {
    Weblog.load(databases.chat());

    gateway.submit(TWO_EXECUTORS, "visits --all").waitForExit().exits(0);

    assertThat(
            ResultTables.read(databases.bi(), Layout.QUARTERLY).differencesFrom(Weblog.expected()))
        .isEmpty();
  }

  @Test
  void readsEventsFromHBaseOnTwoExecutors() throws Exception {
    EventTraffic traffic =
        new EventTraffic(1, LocalDate.of(2019, 7, 1), LocalDate.of(2019, 7, 3), 200);
    try (HBaseServer hbase = new HBaseServer()) {
      hbase.create("eventlog", traffic.days());
      hbase.put("eventlog", traffic.toList());
      Files.writeString(
          directory.resolve("footfall.yaml"),
          "events: {target: bi, hbase: {quorum: '" + hbase.quorum() + "'}}\n",
          StandardOpenOption.APPEND);

      gateway.submit(TWO_EXECUTORS, "events --all").waitForExit().exits(0);
    }

    assertThat(StarRows.in(databases.bi())).isEqualTo(StarRows.of(traffic.toList()));
  }

  @Test
  void readsEventsFromLogs() throws Exception {
    EventTraffic traffic =
        new EventTraffic(1, LocalDate.of(2019, 7, 1), LocalDate.of(2019, 7, 1), 200);
    traffic.writeLogs(directory.resolve("logs"));
    Files.writeString(
        directory.resolve("footfall.yaml"),
        "events: {target: bi, logs: logs}\n",
        StandardOpenOption.APPEND);

    gateway.submit("--master local[2]", "events --all").waitForExit().exits(0);

    assertThat(StarRows.in(databases.bi())).isEqualTo(StarRows.of(traffic.toList()));
  }

  @Test
  void endsWithFootfallsOwnExitCode() throws Exception {
    Files.writeString(directory.resolve("footfall.yaml"), "timezon: UTC");

    gateway.submit("--master local", "run").waitForExit().exits(2, "line 1", "timezone");
  }

  @Test
  void refusesAFilterThatAnAsciiLocaleHasGarbled() throws Exception {
    Files.writeString(gateway.configuration().resolve("spark-env.sh"), "LC_ALL=C");

    gateway
        .submit("--master local", "import --where area='北京'")
        .waitForExit()
        .exits(2, "LC_ALL=C.UTF-8");
  }

  @Test
  void checkRejectsALocalPasswordFile() throws Exception {
    gateway
        .submit(TWO_EXECUTORS, "check")
        .waitForExit()
        .exits(2, "Spark 4.3", "chat.password", "passwordFile on Hadoop's file system");
  }
}
