package io.footfall.benchmarks;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.footfall.benchmarks.Workspaces.Programs;
import io.footfall.benchmarks.peers.BareJvm;
import io.footfall.benchmarks.peers.OpenMetastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import picocli.CommandLine;

/** Times the commands that move no data, each against a minimal JVM baseline. */
record StartupScenarios(Programs at, Report report) {
  private static final int REPETITIONS = 9;
  private static final int METASTORE_RUNS = 3;
  private static final int USAGE = 2;

  void run(boolean withPeers) throws IOException, InterruptedException {
    Footfall footfall = at.footfall();
    Path settings = footfall.settings();
    Path mistaken =
        Files.writeString(
            settings.resolveSibling("mistaken.yaml"),
            Files.readString(settings).replace("layout:", "layuot:"));
    Command bare =
        Jvm.bare(
            at.workspace(),
            BareJvm.class,
            CommandLine.class,
            JsonParser.class,
            JsonProperty.class,
            ObjectMapper.class,
            YAMLMapper.class,
            Yaml.class);
    compare(
        "`--help`",
        footfall.command("--help").medianOf(REPETITIONS),
        "a bare JVM's help",
        withPeers ? bare.with("--help").medianOf(REPETITIONS) : null,
        Goal.atMost(2));
    compare(
        "A mistake in the settings",
        footfall.command("visits", "--config", mistaken).exitingWith(USAGE).medianOf(REPETITIONS),
        "a bare JVM reading them",
        withPeers ? bare.with("--config", mistaken).medianOf(REPETITIONS) : null,
        Goal.atMost(2));

    Command open = Jvm.running(at.workspace(), OpenMetastore.class).with(footfall.loaded());
    Timing metastoreOpen = withPeers ? open.medianOf(METASTORE_RUNS) : null;
    String table = "itcast_dws.visit_dws";
    timeReadOnlyCommand("status", footfall.command("status", "--config", settings), metastoreOpen);
    timeReadOnlyCommand(
        "partitions", footfall.command("partitions", table, "--config", settings), metastoreOpen);
    timeReadOnlyCommand(
        "show",
        footfall.command("show", table, "--limit", 10, "--config", settings),
        metastoreOpen);
    timeReadOnlyCommand("--dry-run", footfall.visits().with("--dry-run"), metastoreOpen);
  }

  private void timeReadOnlyCommand(String name, Command command, @Nullable Timing metastoreOpen)
      throws IOException, InterruptedException {
    Timing timing = command.medianOf(METASTORE_RUNS);
    compare(
        "`" + name + "`, " + at.workspace().name(),
        timing,
        "opening the metastore",
        metastoreOpen,
        null);
  }

  private void compare(
      String name,
      Timing footfallResult,
      String peer,
      @Nullable Timing peerResult,
      @Nullable Goal goal)
      throws IOException {
    String run = "Footfall, median";
    if (peerResult == null) {
      report.time(name, run, footfallResult);
    } else {
      String of = Report.format("over %s (%.2f s)", peer, peerResult.seconds());
      report.ratio(name, run, footfallResult, footfallResult.over(peerResult), of, goal);
    }
  }
}
