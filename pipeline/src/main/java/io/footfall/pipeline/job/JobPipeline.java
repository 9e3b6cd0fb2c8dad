package io.footfall.pipeline.job;

import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.PlanRequest;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/** Builds the one Beam pipeline of each of a job's batches, and stages the days that it wrote. */
public interface JobPipeline {

  /** Refuses a plan that could not succeed, before anything is read. */
  default void validate(PlanRequest request, ExecutionPlan plan) {}

  /**
   * Checks what the target needs beyond the result tables, and reports each check that {@code
   * passed}.
   */
  default void checkTarget(Consumer<String> passed) {}

  /**
   * Does the driver's work before the batch's pipeline, and returns the tasks that its shuffles
   * need.
   */
  default int prepare(JobBatch batch) {
    return 1;
  }

  /** The days whose files the pipeline writes. A later batch may commit some of them. */
  default Set<LocalDate> listWrittenDays(JobBatch batch) {
    return batch.plan().writtenDays();
  }

  /**
   * The tables whose files must keep the names of their write tasks, each with its task count in
   * the current batch.
   */
  default Map<StoredTable, Integer> countNamedTasks() {
    return Map.of();
  }

  /** Applies the stages. It is called again if the pipeline is repeated. */
  PCollection<TaskCommitMessage> expand(Pipeline pipeline, JobBatch batch);

  /**
   * Verifies the row counts of what the pipeline has {@code written}, and stages the batch's days.
   */
  void stageDays(JobBatch batch, WriteResult written);

  /** Follows the last commit of {@code plan}. */
  default void finish(ExecutionPlan plan) {}
}
