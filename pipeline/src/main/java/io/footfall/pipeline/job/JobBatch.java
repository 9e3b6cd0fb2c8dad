package io.footfall.pipeline.job;

import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.WarehouseTransaction;
import io.footfall.transforms.aggregate.AggregatePeriods;
import io.footfall.transforms.aggregate.ExportPeriods;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.WriteResult;
import java.util.List;

/**
 * One batch of a job, as its {@link JobPipeline} sees it.
 *
 * @param jobPlan the plan of all batches
 * @param plan this batch's share of it
 * @param earlierWrites what the pipelines of the batches before it wrote
 */
public record JobBatch(
    ExecutionPlan jobPlan,
    ExecutionPlan plan,
    WriteResult earlierWrites,
    List<AggregationBatch> aggregations,
    WarehouseTransaction transaction,
    JobMetrics metrics,
    int slots) {

  /** Whether this is the first batch that reads the source. */
  public boolean isFirstExtraction() {
    return !plan.extract().isEmpty() && plan.extract().first().equals(jobPlan.extract().first());
  }

  /** The aggregate stage of the job's aggregation at {@code index}. */
  public AggregatePeriods aggregatePeriods(int index) {
    AggregationBatch aggregation = aggregations.get(index);
    return aggregation.createAggregateStage(
        transaction, Math.max(slots, aggregation.estimateTaskCount()));
  }

  /** The export stage of all of the job's aggregations. */
  public ExportPeriods exportPeriods() {
    return new ExportPeriods(
        aggregations.stream()
            .flatMap(aggregation -> aggregation.prepareExport(transaction).stream())
            .toList(),
        transaction.stageMarkers());
  }

  /**
   * Verifies that each row that was read is {@code accepted}, deliberately {@code unwritten}, in a
   * file of {@code rejects}, skipped or dropped, and adds the counters of {@code written} to the
   * metrics of the extract step.
   */
  public void verifyExtraction(
      WriteResult written, long accepted, long unwritten, StoredTable rejects) {
    String step = Step.EXTRACT.toString();
    long rejected = written.rows(rejects.format().table());
    long omitted = written.count(RowCounter.SKIPPED) + written.count(RowCounter.DROPPED);
    JobMetrics.verifyRowCount(
        step, written.count(RowCounter.READ), accepted + unwritten + rejected + omitted);
    written.counts(RowCounter.class).forEach((counter, rows) -> metrics.add(step, counter, rows));
    metrics.add(step, RowCounter.REJECTED, rejected);
    metrics.add(step, RowCounter.WRITTEN, accepted);
  }
}
