package io.footfall.pipeline.visits;

import static java.util.stream.Collectors.toMap;

import io.footfall.pipeline.job.JobBatch;
import io.footfall.pipeline.job.JobPipeline;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.PlanRequest;
import io.footfall.pipeline.session.RunContext;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/**
 * The pipeline of one batch of the visits job.
 *
 * <pre> source --extract--&gt; ODS --enrich--&gt; DWD --aggregate--&gt; DWS --export--&gt; target
 * </pre>
 */
final class VisitsPipeline implements JobPipeline {
  private final RunContext context;
  private final VisitsTables tables;
  private final VisitsInput input;
  private final VisitsOutput output;

  VisitsPipeline(
      RunContext context, VisitsTables tables, Optional<ChatSource> source, boolean writesOds) {
    this.context = context;
    this.tables = tables;
    this.input = new VisitsInput(tables, source);
    this.output = new VisitsOutput(context, tables, writesOds);
  }

  @Override
  public PCollection<TaskCommitMessage> expand(Pipeline pipeline, JobBatch batch) {
    return pipeline
        .apply("Extract", input.extractVisits())
        .apply("Enrich", output.enrichVisits(batch.jobPlan(), input.listMonths()))
        .apply("Aggregate", batch.aggregatePeriods(0))
        .apply("Export", batch.exportPeriods());
  }

  @Override
  public void validate(PlanRequest request, ExecutionPlan plan) {
    input.validate(plan, context.lossPolicy());
    output.validate(plan);
  }

  @Override
  public int prepare(JobBatch batch) {
    return input.planSplits(batch);
  }

  @Override
  public Set<LocalDate> listWrittenDays(JobBatch batch) {
    return input.listDays(batch);
  }

  @Override
  public Map<StoredTable, Integer> countNamedTasks() {
    return output.listWrittenOds().stream()
        .collect(toMap(DailyTable::table, _ -> input.countSourceSplits()));
  }

  @Override
  public void stageDays(JobBatch batch, WriteResult written) {
    output.stageDays(batch, input.listTables(), written);
  }

  @Override
  public void finish(ExecutionPlan plan) {
    if (!plan.export().isEmpty()) {
      new Views(Layout.of(tables.settings())).keep(tables.settings().target(), context.messages());
    }
  }
}
