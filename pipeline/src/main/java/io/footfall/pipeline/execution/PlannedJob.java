package io.footfall.pipeline.execution;

import io.footfall.pipeline.plan.DataLossPolicy;
import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.WarehouseTransaction;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;

/** A job with its {@code plan} for the requested {@code days}. */
public record PlannedJob(OpenJob job, Days days, ExecutionPlan plan) implements PlannedWork {

  @Override
  public Map<String, List<String>> describe() {
    NavigableMap<Step, List<String>> steps = plan.describe();
    if (!(days instanceof Days.Between)) {
      job.definition()
          .source()
          .describeUnlistedDays()
          .ifPresent(unlisted ->
              steps.merge(
                  Step.EXTRACT,
                  List.of(unlisted),
                  (listed, more) -> Stream.concat(listed.stream(), more.stream()).toList()));
    }
    Map<String, List<String>> named = new LinkedHashMap<>();
    steps.forEach((step, work) -> named.put(job.getStepName(step), work));
    return named;
  }

  @Override
  public void execute(JobMetrics metrics) throws IOException {
    new JobExecutor(job, plan, metrics).executeInBatches();
    if (days instanceof Days.Due) {
      // Commit the available days first, then fail because yesterday's source table is missing.
      job.definition().source().checkAvailable(job.session().context().yesterday());
    }
  }

  /** Stages the whole plan as one batch, runs {@code inspection}, and commits nothing. */
  public void inspectStaged(JobMetrics metrics, IORunnable inspection) throws IOException {
    JobExecutor executor = new JobExecutor(job, plan, metrics);
    try (WarehouseTransaction transaction = executor.beginTransaction()) {
      if (!plan.describe().isEmpty()) {
        executor.stage(plan, transaction, DataLossPolicy.ALLOW);
      }
      inspection.run();
    }
  }
}
