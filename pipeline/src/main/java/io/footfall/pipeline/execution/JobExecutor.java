package io.footfall.pipeline.execution;

import static java.util.stream.Collectors.toSet;

import io.footfall.pipeline.job.AggregationBatch;
import io.footfall.pipeline.job.JobBatch;
import io.footfall.pipeline.job.JobDefinition;
import io.footfall.pipeline.job.JobPipeline;
import io.footfall.pipeline.job.JobSource;
import io.footfall.pipeline.plan.DataLossDetector;
import io.footfall.pipeline.plan.DataLossPolicy;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.session.WarehouseTransaction;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.time.Spans;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.WriteResult;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Executes a job's plan: one pipeline and one transaction for each batch. */
public final class JobExecutor {
  private static final String PUBLISH = "publish";
  private static final Map<Step, String> ACTIVITIES =
      Map.of(
          Step.EXTRACT,
          "Reading",
          Step.ENRICH,
          "Enriching",
          Step.AGGREGATE,
          "Counting",
          Step.EXPORT,
          "Exporting");

  /** The previous batch, whose export may still be committing. */
  private record PendingCommit(WarehouseTransaction transaction, Set<LocalDate> announcedDays) {}

  private final WarehouseSession session;
  private final OpenJob job;
  private final JobDefinition definition;
  private final ExecutionPlan plan;
  private final JobMetrics metrics;

  private @Nullable PendingCommit pendingCommit;

  /** What the batches so far have written. */
  private WriteResult writes = WriteResult.EMPTY;

  JobExecutor(OpenJob job, ExecutionPlan plan, JobMetrics metrics) {
    this.session = job.session();
    this.job = job;
    this.definition = job.definition();
    this.plan = plan;
    this.metrics = metrics;
    plan.describe()
        .keySet()
        .forEach(step -> metrics.addDuration(job.getStepName(step), Duration.ZERO));
  }

  /** A failure keeps the batches before it. */
  void executeInBatches() throws IOException {
    List<ExecutionPlan> batches = plan.splitIntoBatches();
    try (Closeable _ = this::finishPendingCommit) {
      for (ExecutionPlan batch : batches) {
        WarehouseTransaction transaction = beginTransaction();
        try {
          stage(batch, transaction, session.context().lossPolicy());
          metrics.time(PUBLISH, transaction::commit);
        } catch (IOException | RuntimeException | Error e) {
          transaction.close();
          throw e;
        }
        pendingCommit =
            new PendingCommit(transaction, batches.size() > 1 ? batch.extract() : Set.of());
      }
    }
    definition.pipeline().finish(plan);
  }

  private void finishPendingCommit() throws IOException {
    PendingCommit pending = pendingCommit;
    pendingCommit = null;
    if (pending != null) {
      try (WarehouseTransaction transaction = pending.transaction) {
        metrics.time(PUBLISH, transaction::awaitCommit);
      }
      if (!pending.announcedDays.isEmpty()) {
        session.context().messages().accept("Published " + Spans.describe(pending.announcedDays));
      }
    }
  }

  WarehouseTransaction beginTransaction() {
    return new WarehouseTransaction(session, definition.tables(), definition.target());
  }

  /** Runs the pipeline of {@code batchPlan}, verifies its row counts, and stages its output. */
  void stage(ExecutionPlan batchPlan, WarehouseTransaction transaction, DataLossPolicy lossPolicy)
      throws IOException {
    Instant start = Instant.now();
    Set<LocalDate> detailDays = batchPlan.daysOf(job.state().detailStep());
    List<AggregationBatch> aggregations =
        definition.aggregations().stream()
            .map(aggregation -> new AggregationBatch(aggregation, batchPlan, detailDays, writes))
            .toList();
    JobBatch batch =
        new JobBatch(
            plan,
            batchPlan,
            writes,
            aggregations,
            transaction,
            metrics,
            session.context().engine().slots());
    WriteResult written;
    try {
      written = runPipeline(batch);
    } finally {
      recordDurations(batchPlan.describe().firstKey(), start, transaction);
    }

    finishPendingCommit();
    definition.pipeline().stageDays(batch, written);
    // Staged results would hide that a day has come back empty.
    new DataLossDetector(job.state(), batchPlan)
        .findLostDetail(Set.of())
        .forEach(lossPolicy::check);
    writes = writes.plus(written);
    if (!batchPlan.aggregate().isEmpty()) {
      // All aggregations of a job read the same detail.
      long detailRows = 0;
      for (AggregationBatch aggregation : aggregations) {
        detailRows = Math.max(detailRows, aggregation.stageResults(written, metrics));
      }
      metrics.add(Step.AGGREGATE.toString(), RowCounter.READ, detailRows);
    }
    if (!batchPlan.export().isEmpty()) {
      aggregations.forEach(aggregation -> aggregation.stageExport(transaction, metrics));
      transaction.export().check();
    }
  }

  private WriteResult runPipeline(JobBatch batch) {
    JobPipeline pipeline = definition.pipeline();
    int extractionTasks = pipeline.prepare(batch);
    int aggregationTasks =
        batch.aggregations().stream().mapToInt(AggregationBatch::estimateTaskCount).max().orElse(0);
    int tasks = Math.max(batch.slots(), Math.max(extractionTasks, aggregationTasks));

    Map<StoredTable, Set<List<String>>> outputs = new HashMap<>();
    Set<LocalDate> writtenDays = pipeline.listWrittenDays(batch);
    definition
        .dailyTables()
        .forEach(daily ->
            outputs.put(daily.table(), writtenDays.stream().map(daily::valuesOf).collect(toSet())));
    batch.aggregations().forEach(aggregation -> outputs.putAll(aggregation.listOutputs()));

    Map.Entry<Step, List<String>> first = batch.plan().describe().firstEntry();
    String title =
        "%s %s %s"
            .formatted(
                ACTIVITIES.get(first.getKey()),
                job.factory().name(),
                String.join(", ", first.getValue()));
    JobSource source = definition.source();
    return source.read(() ->
        batch
            .transaction()
            .runPipeline(
                title,
                tasks,
                source.database(),
                new WarehouseTransaction.Outputs(outputs, pipeline.countNamedTasks()),
                beam -> pipeline.expand(beam, batch)));
  }

  /** A step that shares its stage with the one before it has no duration of its own. */
  private void recordDurations(Step firstStep, Instant start, WarehouseTransaction transaction) {
    NavigableMap<Step, Instant> startTimes = transaction.getStageStartTimes();
    startTimes.put(firstStep, start);
    Instant end = Instant.now();
    for (Map.Entry<Step, Instant> stage : startTimes.descendingMap().entrySet()) {
      // A file system's clock may differ from the driver's.
      Instant stageStart =
          Collections.max(List.of(start, Collections.min(List.of(stage.getValue(), end))));
      metrics.addDuration(job.getStepName(stage.getKey()), Duration.between(stageStart, end));
      end = stageStart;
    }
  }
}
