package io.footfall.runners.cli;

import io.footfall.pipeline.plan.DataLossPolicy;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.Settings;
import io.footfall.pipeline.settings.SettingsFile;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One execution of a command: its settings, its log, and how it ended. */
final class Invocation implements AutoCloseable {
  private final Host host;
  private final Path config;
  private final Instant started;
  private final long startedNanos = System.nanoTime();
  private final List<Path> localFolders = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();
  private @Nullable LogFile log;
  private @Nullable String logName;

  Invocation(Host host, Path config) {
    this.host = host;
    this.config = config;
    this.started = host.clock().instant();
  }

  Host host() {
    return host;
  }

  Path config() {
    return config;
  }

  /** Reads the settings and, only if they are right, starts the logs. */
  RunContext context(EngineOptions engine, boolean allowLoss, Retries firstContact)
      throws IOException {
    return context(SettingsFile.read(config), engine, allowLoss, firstContact);
  }

  void startLog() throws IOException {
    log = new LogFile();
  }

  RunContext context(
      Settings settings, EngineOptions engine, boolean allowLoss, Retries firstContact)
      throws IOException {
    if (settings.warehouse() instanceof Settings.Store.Embedded embedded) {
      localFolders.add(embedded.folder());
    }
    localFolders.add(Path.of(System.getProperty("java.io.tmpdir")));
    startLog();
    return new RunContext(
        settings,
        engine.create(host),
        started,
        allowLoss ? DataLossPolicy.ALLOW : DataLossPolicy.REFUSE,
        firstContact,
        host.err()::println,
        host.observer());
  }

  /** Opens the warehouse for a command that only looks. */
  WarehouseSession read() throws IOException {
    return WarehouseSession.forReading(context(new EngineOptions(), false, Retries.SHORT_BACKOFF));
  }

  /** Records a failure. All are printed, and the first determines the exit code. */
  Problem fail(Throwable thrown) {
    Problem found = Problem.of(thrown, localFolders);
    problems.add(found);
    FootfallException.find(thrown, FootfallException.class).ifPresent(host.failureListener());
    if (log != null && found.needsLog()) {
      logName = log.keep(thrown);
    }
    return found;
  }

  Optional<Problem> problem() {
    return problems.stream().findFirst();
  }

  /** Prints how the command ended: as {@code success}, unless it has failed. */
  void summarize(
      Outcome success,
      @Nullable String run,
      List<Summary.JobSummary> jobs,
      List<String> warnings,
      boolean json) {
    Outcome outcome = problem().map(Problem::outcome).orElse(success);
    Summary summary =
        new Summary(
            Summary.FORMAT,
            outcome.label(),
            outcome.exitCode(),
            run,
            startedAt(),
            seconds(),
            jobs,
            warnings,
            problem().map(Problem::message).orElse(null),
            logName);
    if (json) {
      Json.print(summary, host.out());
    } else {
      SummaryText.print(summary, outcome, host.out());
    }
  }

  String startedAt() {
    return started.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  double seconds() {
    return Summary.seconds(Duration.ofNanos(System.nanoTime() - startedNanos));
  }

  @Override
  public void close() {
    problems.stream()
        .map(Problem::message)
        .distinct()
        .forEach(message -> host.err().println("footfall: " + message));
    if (logName != null) {
      host.err().println("The log is in " + logName);
    }
    if (log != null) {
      log.close();
    }
  }
}
