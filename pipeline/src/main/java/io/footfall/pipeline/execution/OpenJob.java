package io.footfall.pipeline.execution;

import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.job.JobDefinition;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.plan.JobPlanner;
import io.footfall.pipeline.plan.JobProgress;
import io.footfall.pipeline.plan.JobState;
import io.footfall.pipeline.plan.PlanRequest;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.aggregate.Aggregation;
import io.footfall.transforms.aggregate.ResultTarget;
import io.footfall.transforms.aggregate.StoredResult;
import io.footfall.transforms.export.Export;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.function.Consumer;

/** A job whose tables are open: what the commands plan, show and check. */
public record OpenJob(WarehouseSession session, JobFactory factory, JobDefinition definition) {

  /** Opens a job for its requested steps. */
  public static OpenJob open(WarehouseSession session, JobFactory factory) throws IOException {
    return new OpenJob(
        session, factory, factory.open(session, factory.requestedSteps().contains(Step.EXTRACT)));
  }

  public static JobProgress getProgress(WarehouseSession session, JobFactory factory)
      throws IOException {
    OpenJob job = new OpenJob(session, factory, factory.open(session, false));
    job.probeTarget();
    return new JobPlanner(job.createRequest(new Days.Due()), job.state()).getProgress();
  }

  /** Decides what to do for {@code days}, changing nothing, and refuses what could not succeed. */
  public PlannedJob plan(Days days) {
    if (factory.requestedSteps().contains(Step.EXPORT)) {
      checkTarget(_ -> {});
    }
    JobPlanner.Result result = planWithoutLossCheck(days);
    result.losses().forEach(session.context().lossPolicy()::check);
    return new PlannedJob(this, days, result.plan());
  }

  /** Plans work that is only staged, and so can't shrink anything. */
  public PlannedJob planUncommitted(Days days) {
    probeTarget();
    return new PlannedJob(this, days, planWithoutLossCheck(days).plan());
  }

  private JobPlanner.Result planWithoutLossCheck(Days days) {
    PlanRequest request = createRequest(days);
    JobPlanner.Result result = new JobPlanner(request, state()).plan();
    result.warnings().forEach(session::warn);
    result.plan().extract().forEach(definition.source()::checkAvailable);
    definition.pipeline().validate(request, result.plan());
    return result;
  }

  /** Tests connections, privileges and schemas, and reports each check that {@code passed}. */
  public void check(Consumer<String> passed) throws IOException {
    definition.source().check(passed);
    checkTarget(passed);
    for (StoredTable table : definition.tables()) {
      Storage.checkWritable(table.directory());
      passed.accept(
          "Hive table %s: %d partitions".formatted(table.declared(), table.partitions().size()));
    }
  }

  private void checkTarget(Consumer<String> passed) {
    probeTarget();
    definition.pipeline().checkTarget(passed);
    for (Aggregation aggregation : definition.aggregations()) {
      for (StoredResult result : aggregation.getResults()) {
        passed.accept(
            ResultTarget.describeCheck(
                result.getTargetName(),
                Export.checkTarget(aggregation.database(), result.target().table())));
      }
    }
  }

  private void probeTarget() {
    definition.target().ifPresent(database -> database.probe(session.context().firstContact()));
  }

  private PlanRequest createRequest(Days days) {
    RunContext context = session.context();
    return new PlanRequest(
        days,
        factory.requestedSteps(),
        context.yesterday(),
        context.settings().lookbackDays(),
        context.lossPolicy());
  }

  JobState state() {
    Step detailStep = factory.stepNames().containsKey(Step.ENRICH) ? Step.ENRICH : Step.EXTRACT;
    return new JobState(
        definition.source(), definition.storedDays(), definition.aggregations(), detailStep);
  }

  String getStepName(Step step) {
    return requireNonNull(factory.stepNames().get(step));
  }
}
