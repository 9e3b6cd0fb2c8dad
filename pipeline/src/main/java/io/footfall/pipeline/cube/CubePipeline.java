package io.footfall.pipeline.cube;

import io.footfall.pipeline.job.JobBatch;
import io.footfall.pipeline.job.JobPipeline;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.PlanRequest;
import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.daily.PartitionByDay;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.hive.RunWriteTasks;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The pipeline of one batch of a cube. The first batch reads the source once for all of the run's
 * days, because a table may have no index on its time column. Later batches commit their own days.
 */
record CubePipeline(CubeTables tables, CubeState state) implements JobPipeline {
  private static final long ROWS_PER_TASK = 200_000;

  @Override
  public PCollection<TaskCommitMessage> expand(Pipeline pipeline, JobBatch batch) {
    PCollection<TaskCommitMessage> detail =
        countSourceRows(batch) == 0
            ? pipeline.apply("No input", RunWriteTasks.of(List.of(), 1))
            : state
                .getSource()
                .read(pipeline, batch.jobPlan().extract(), state.getSnapshot())
                .apply("Extract", partitionByDay(batch.jobPlan().extract()));
    return detail
        .apply("Aggregate", batch.aggregatePeriods(0))
        .apply("Export", batch.exportPeriods());
  }

  @Override
  public void validate(PlanRequest request, ExecutionPlan plan) {
    SourceSnapshot snapshot = state.getSnapshot();
    CubeSettings cube = tables.cube();
    if (snapshot.isComplete() && snapshot.days().isEmpty()) {
      if (snapshot.rowCount(null) > 0) {
        throw cube.places()
            .mistakeInColumn(
                cube.time(),
                "which holds no time in any row. Name a column of times, dates, or epoch seconds or milliseconds");
      }
      tables.session().warn("The source of the cube " + cube.name() + " has no rows.");
    }
  }

  @Override
  public int prepare(JobBatch batch) {
    return Spread.tasksFor(countSourceRows(batch), ROWS_PER_TASK);
  }

  @Override
  public Set<LocalDate> listWrittenDays(JobBatch batch) {
    return batch.isFirstExtraction() ? batch.jobPlan().extract() : Set.of();
  }

  /** A day without rows gets an empty partition, and is done too. */
  @Override
  public void stageDays(JobBatch batch, WriteResult written) {
    DailyTable detail = tables.detail();
    if (batch.isFirstExtraction()) {
      batch.verifyExtraction(written, written.rows(detail.name()), 0, tables.rejects());
      for (LocalDate day : batch.jobPlan().extract()) {
        state
            .findLoss(day, written.rows(detail.name(), detail.valuesOf(day)))
            .ifPresent(tables.session().context().lossPolicy()::check);
      }
      Rejects.stage(tables.rejects(), tables.cube().name(), written);
    }
    WriteResult allWrites = batch.earlierWrites().plus(written);
    for (LocalDate day : batch.plan().extract()) {
      detail
          .table()
          .stage(
              detail.valuesOf(day),
              allWrites,
              state.createLineage(day, allWrites.rows(detail.name(), detail.valuesOf(day))));
    }
  }

  private long countSourceRows(JobBatch batch) {
    SourceSnapshot snapshot = state.getSnapshot();
    return batch.isFirstExtraction()
        ? snapshot.totalRowCount(batch.jobPlan().extract()) + snapshot.rowCount(null)
        : 0;
  }

  private PartitionByDay partitionByDay(Set<LocalDate> days) {
    Map<@Nullable LocalDate, Integer> bucketCounts = new HashMap<>();
    Stream.concat(days.stream(), Stream.of((LocalDate) null))
        .forEach(day ->
            bucketCounts.put(
                day, Spread.tasksFor(state.getSnapshot().rowCount(day), ROWS_PER_TASK)));
    return new PartitionByDay(
        tables.cube().name(),
        tables.times(),
        CubeTables.HOUR.name(),
        CubeTables.sourceColumns(tables.cube()),
        state.getSource().key().orElse(null),
        bucketCounts,
        tables.detail().table().format(),
        tables.rejects().format());
  }
}
