package io.footfall.runners.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.execution.OpenJob;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.plan.JobProgress;
import io.footfall.pipeline.session.WarehouseSession;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Show each job's days that are done, missing and stale, and its last run.")
final class StatusCommand extends SettingsCommand {
  @Option(names = "--json", description = "Print the status as JSON.")
  boolean json;

  private final List<JobStatus> jobs = new ArrayList<>();

  /** The shape of {@code --json}, under the same promise as {@link Summary}. */
  record Status(int format, boolean upToDate, List<JobStatus> jobs, @Nullable String error) {}

  record JobStatus(String job, @JsonUnwrapped JobProgress progress, @Nullable LastRun lastRun) {}

  @Override
  void run(Invocation invocation) throws IOException {
    try (WarehouseSession session = invocation.read()) {
      for (JobFactory job : Jobs.configuredIn(session.context().settings())) {
        jobs.add(
            new JobStatus(
                job.name(),
                OpenJob.getProgress(session, job),
                LastRun.read(session, job.name()).orElse(null)));
      }
    }
  }

  @Override
  void report(Invocation invocation) {
    PrintWriter out = invocation.host().out();
    if (json) {
      String error = invocation.problem().map(Problem::message).orElse(null);
      boolean upToDate = error == null && jobs.stream().allMatch(job -> job.progress.isUpToDate());
      Json.print(new Status(Summary.FORMAT, upToDate, jobs, error), out);
    } else {
      jobs.forEach(job -> print(job, out));
    }
  }

  private static void print(JobStatus job, PrintWriter out) {
    JobProgress days = job.progress;
    out.println(job.job + (days.isUpToDate() ? ": up to date" : ": behind"));
    out.println("  done      " + list(days.done()));
    out.println("  missing   " + list(days.missing()));
    out.println(
        "  stale     "
            + list(Stream.concat(days.stale().stream(), days.stalePeriods().stream()).toList()));
    LastRun last = job.lastRun;
    out.println("  last run  " + (last == null ? "none" : last.startedAt() + ", " + last.status()));
    if (last != null && last.error() != null) {
      out.println("            " + last.error());
    }
  }

  private static String list(List<String> periods) {
    return periods.isEmpty() ? "none" : String.join(", ", periods);
  }
}
