package io.footfall.runners.cli;

import io.footfall.pipeline.execution.OpenJob;
import io.footfall.pipeline.execution.PlannedWork;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.Settings;
import io.footfall.transforms.failure.Retries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that plans work, does it under the lock, and ends with a summary. */
abstract class JobCommand extends SettingsCommand {
  @Mixin EngineOptions engine = new EngineOptions();

  @Option(names = "--dry-run", description = "Print the plan, and change nothing.")
  boolean dryRun;

  @Option(names = "--json", description = "Print the summary as JSON.")
  boolean json;

  @Option(names = "--wait", description = "Wait for another run to end, instead of failing.")
  boolean wait;

  @Option(names = "--allow-loss", description = "Go on where missing input shrinks stored results.")
  boolean allowLoss;

  private final List<Summary.JobSummary> summaries = new ArrayList<>();
  private @Nullable WarehouseSession session;

  /**
   * One job's share of a command.
   *
   * @param recorded whether {@code status} shows it as the job's last run
   */
  record Task(String job, boolean recorded, Planning planning) {
    static Task of(JobFactory job, Function<RunContext, Days> days) {
      return new Task(
          job.name(),
          true,
          session -> OpenJob.open(session, job).plan(days.apply(session.context())));
    }
  }

  interface Planning {
    PlannedWork plan(WarehouseSession session) throws IOException;
  }

  /** Refuses wrong options, before anything is opened. */
  abstract List<Task> tasks(Settings settings);

  /** Someone who types a command would rather hear at once that a server does not answer. */
  Retries firstContact() {
    return Retries.SHORT_BACKOFF;
  }

  @Override
  final void run(Invocation invocation) throws IOException {
    RunContext context = invocation.context(engine, allowLoss, firstContact());
    List<Task> tasks = tasks(context.settings());
    try (WarehouseSession opened =
        dryRun
            ? WarehouseSession.forReading(context)
            : WarehouseSession.forWriting(context, wait)) {
      session = opened;
      for (Task task : tasks) {
        if (dryRun) {
          summaries.add(
              new Summary.JobSummary(
                  task.job, task.planning.plan(opened).describe(), List.of(), List.of(), null));
        } else {
          execute(task, opened, invocation);
        }
      }
    }
  }

  /** One job's failure does not stop the next. The first failure is the command's. */
  private void execute(Task task, WarehouseSession session, Invocation invocation)
      throws IOException {
    Map<String, List<String>> plan = Map.of();
    JobMetrics metrics = new JobMetrics();
    Problem ending = new Problem(Outcome.OK, "");
    record(task, session, invocation, "unfinished", null);
    try {
      PlannedWork work = task.planning.plan(session);
      plan = work.describe();
      work.execute(metrics);
    } catch (Exception | Error thrown) {
      ending = invocation.fail(thrown);
    }
    String error = ending.outcome() == Outcome.OK ? null : ending.message();
    summaries.add(
        new Summary.JobSummary(
            task.job, plan, Summary.listSteps(metrics), metrics.differences(), error));
    record(task, session, invocation, ending.outcome().label(), error);
  }

  private static void record(
      Task task,
      WarehouseSession session,
      Invocation invocation,
      String status,
      @Nullable String error)
      throws IOException {
    if (task.recorded) {
      new LastRun(
              session.warehouse().run(),
              invocation.startedAt(),
              status,
              invocation.seconds(),
              error)
          .save(session, task.job);
    }
  }

  @Override
  final void report(Invocation invocation) {
    invocation.summarize(
        dryRun ? Outcome.PLANNED : Outcome.OK,
        session == null || dryRun ? null : session.warehouse().run(),
        summaries,
        session == null ? List.of() : session.warnings(),
        json);
  }
}
