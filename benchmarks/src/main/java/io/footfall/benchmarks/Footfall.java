package io.footfall.benchmarks;

import static java.util.Objects.requireNonNull;

import io.footfall.benchmarks.peers.DropDatabase;
import io.footfall.testdata.Directories;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs Footfall in a workspace through its launcher. Each job's result is memoized, and each job
 * starts from a snapshot of the warehouse after the full load.
 */
final class Footfall {
  private static final String DWS = "itcast_dws";

  private final Path launcher;
  private final Workspace workspace;
  private final TestDatabase target;
  private final Path settings;
  private final Path warehouse;
  private @Nullable Timing load;
  private @Nullable Timing aggregate;
  private @Nullable Timing nightly;

  Footfall(Path launcher, Workspace workspace) throws IOException {
    this.launcher = launcher;
    this.workspace = workspace;
    this.target = workspace.source().footfallTarget();
    this.warehouse = workspace.directory().resolve("warehouse");
    this.settings =
        Files.writeString(
            workspace.directory().resolve("footfall.yaml"),
            """
            timezone: Asia/Shanghai
            warehouse: {dir: warehouse}
            databases:
              chat: %s
              bi: %s
            visits: {source: chat, target: bi, layout: quarterly, unmatched: keep}
            """
                .formatted(account(workspace.source().chat()), account(target)));
  }

  Path settings() {
    return settings;
  }

  Command command(Object... arguments) {
    return workspace.command(launcher).with(arguments);
  }

  /** The command of a full load. */
  Command visits() {
    return command("visits", "--config", settings)
        .with("--from", workspace.traffic().first(), "--to", workspace.lastLoaded());
  }

  Timing load() throws IOException, InterruptedException {
    if (load == null) {
      workspace.warm();
      load = visits().with("--json").time();
      snapshot().take();
    }
    return load;
  }

  /** Runs the first job of this installation, and waits for the class archive that follows it. */
  void install() throws IOException, InterruptedException {
    load();
    while (true) {
      try (Stream<Path> files = Files.list(visits().cache())) {
        if (files.allMatch(file -> file.toString().endsWith(".jsa"))) {
          return;
        }
      }
      Thread.sleep(500);
    }
  }

  /** A full load as a developer starts it, on DirectRunner and in Maven's own heap. */
  Timing loadInMaven() throws IOException, InterruptedException {
    List<String> arguments = visits().arguments();
    return inMaven(arguments.subList(1, arguments.size())).time();
  }

  Command inMaven(List<String> arguments) {
    return workspace.command(
        "mvn", "--quiet", "compile", "exec:java", "-Dexec.args=" + String.join(" ", arguments));
  }

  /** On the local cores, with the launcher's heap. */
  Command submitted(List<String> arguments) {
    String spark = requireNonNull(System.getenv("SPARK_HOME"), "Set SPARK_HOME to a Spark 4.3");
    return workspace
        .command(
            Path.of(spark, "bin", "spark-submit"), "--master", "local[*]", "--driver-memory", "2g")
        .with("runners/target/footfall-bundled.jar")
        .with(arguments.toArray());
  }

  /** The warehouse as the full load left it. */
  Path loaded() throws IOException, InterruptedException {
    load();
    snapshot().restore();
    return warehouse;
  }

  Timing aggregate() throws IOException, InterruptedException {
    if (aggregate == null) {
      aggregate = aggregation().time();
    }
    return aggregate;
  }

  /** Removes DWS, since the peers start without one too, and gives the command to rebuild it. */
  Command aggregation() throws IOException, InterruptedException {
    Jvm.running(workspace, DropDatabase.class).with(loaded(), DWS).time();
    Directories.delete(warehouse.resolve(DWS + ".db"));
    return visits().with("--steps", "aggregate", "--json");
  }

  Timing nightly() throws IOException, InterruptedException {
    if (nightly == null) {
      loaded();
      workspace.warm();
      nightly =
          command("visits", "--config", settings, "--date", workspace.traffic().last(), "--json")
              .time();
    }
    return nightly;
  }

  /** The digest of the current DWS tables. */
  Digest stored() throws IOException {
    return Results.inOrc(warehouse.resolve(DWS + ".db"));
  }

  /** The digest of the current MySQL result tables. */
  Digest exported() throws SQLException {
    return Results.inMysql(target);
  }

  /** The digest of a MySQL query's result. */
  Digest exported(String query) throws SQLException {
    return Results.inMysql(target, query);
  }

  private Snapshot snapshot() {
    return new Snapshot(warehouse, workspace.directory().resolve("snapshot"));
  }

  String account(TestDatabase database) throws IOException {
    Path password = workspace.directory().resolve(database.name() + ".password");
    Files.writeString(password, database.password());
    return "{url: \"%s\", user: %s, passwordFile: %s}"
        .formatted(database.url(), database.user(), password);
  }
}
