package io.footfall.pipeline.events;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.footfall.pipeline.job.JobBatch;
import io.footfall.pipeline.job.JobPipeline;
import io.footfall.pipeline.job.StoredSnapshot;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.PlanRequest;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.RunContext;
import io.footfall.transforms.aggregate.ResultTarget;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.export.Dimension;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.RunWriteTasks;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.storage.Digest;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/**
 * The pipeline of one batch of the events job. Without a {@code scanner}, the job is only
 * inspected.
 */
record EventsPipeline(RunContext context, EventTables tables, Optional<EventScanner> scanner)
    implements JobPipeline {
  private static final String STEP = Step.EXTRACT.toString();
  private static final long ROWS_PER_TASK = 100_000;

  @Override
  public PCollection<TaskCommitMessage> expand(Pipeline pipeline, JobBatch batch) {
    return extractEvents(pipeline, batch)
        .apply("Verify", verifyEvents(batch))
        .apply("Count users", batch.aggregatePeriods(0))
        .apply("Measure view depth", batch.aggregatePeriods(1))
        .apply("Export", batch.exportPeriods());
  }

  @Override
  public void validate(PlanRequest request, ExecutionPlan plan) {
    if (!plan.extract().isEmpty() && tables.getLoadedDays().floor(plan.extract().first()) == null) {
      tables
          .facts()
          .dayWithOpeningTotal()
          .filter(plan.extract().first()::isBefore)
          .ifPresent(day ->
              context
                  .lossPolicy()
                  .check(
                      "The totals in stats_user start from a figure on %s, which an earlier day would replace"
                          .formatted(day)));
    }
  }

  @Override
  public void checkTarget(Consumer<String> passed) {
    for (Dimension table : List.of(Star.DATES, Star.PLATFORMS, Star.BROWSERS, Star.KPIS)) {
      passed.accept(
          ResultTarget.describeCheck(table.name(), table.check(tables.settings().target())));
    }
  }

  @Override
  public int prepare(JobBatch batch) {
    for (LocalDate day : batch.plan().extract()) {
      checkEmptyDay(day, getScan(batch).snapshot());
    }
    return Spread.tasksFor(countSourceRows(batch), ROWS_PER_TASK);
  }

  /** A day without events may have been archived before it was loaded. */
  private void checkEmptyDay(LocalDate day, SourceSnapshot snapshot) {
    if (snapshot.rowCount(day) > 0
        || tables.detail().find(day).filter(StoredPartition::isComplete).isPresent()) {
      return;
    }
    NavigableSet<LocalDate> days = snapshot.days();
    if (snapshot.isComplete() && !days.isEmpty() && day.isBefore(days.first())) {
      context
          .lossPolicy()
          .check(
              "%s starts on %s, and may have lost the events of %s"
                  .formatted(getSource(), days.first(), day));
    }
    if (tables.facts().has(Grain.DAY.of(day))) {
      context
          .lossPolicy()
          .check("MySQL counts users on %s, and %s has no events then".formatted(day, getSource()));
    }
  }

  private PCollection<TaskCommitMessage> extractEvents(Pipeline pipeline, JobBatch batch) {
    if (countSourceRows(batch) == 0) {
      return pipeline.apply("No input", RunWriteTasks.of(List.of(), 1));
    }
    NavigableSet<LocalDate> days = batch.plan().extract();
    EventScanner.Scan scan = getScan(batch);
    Set<String> origins =
        days.stream().flatMap(day -> scan.snapshot().partNames(day).stream()).collect(toSet());
    return getSource()
        .read(pipeline, days, origins, batch.slots())
        .apply(
            "Extract",
            new ExtractEvents(
                getSource().format(),
                context.settings().timezone(),
                days.stream().collect(toMap(day -> day, scan::countBuckets)),
                ExtractEvents.listCountedEvents(tables.settings().activeEvents()),
                tables.detail().table().format(),
                tables.rejects().format()));
  }

  /** The same files with fewer events were corrected, and other files with as many were rotated. */
  private VerifyEvents verifyEvents(JobBatch batch) {
    Map<LocalDate, Long> minEvents = new TreeMap<>();
    for (LocalDate day : batch.plan().extract()) {
      tables
          .detail()
          .find(day)
          .map(stored -> StoredSnapshot.Encoding.EVENTS.decode(stored.sources()))
          .filter(stored -> !stored.partsDigest().equals(digestOrigins(batch, day)))
          .ifPresent(stored -> minEvents.put(day, stored.rowCount()));
    }
    return new VerifyEvents(
        getSource().toString(), countSourceRows(batch), minEvents, context.lossPolicy());
  }

  @Override
  public void stageDays(JobBatch batch, WriteResult written) {
    if (batch.plan().extract().isEmpty()) {
      return;
    }
    if (batch.isFirstExtraction()) {
      recordOtherDays(batch);
    }
    long events =
        written.counts(ExtractEvents.EventsOfDay.class).values().stream()
            .mapToLong(Long::longValue)
            .sum();
    batch.verifyExtraction(written, events, 0, tables.rejects());
    for (LocalDate day : batch.plan().extract()) {
      StoredSnapshot snapshot =
          new StoredSnapshot(
              written.count(new ExtractEvents.EventsOfDay(day)), digestOrigins(batch, day), "");
      Lineage lineage =
          new Lineage(
              tables.detailInputs(),
              context.hasEnded(day),
              StoredSnapshot.Encoding.EVENTS.encode(snapshot));
      tables.detail().table().stage(tables.detail().valuesOf(day), written, lineage);
      Rejects.stage(tables.rejects(), day.toString(), written);
    }
  }

  /** Accounts for the rows that are on none of the run's days. */
  private void recordOtherDays(JobBatch batch) {
    SourceSnapshot snapshot = getScan(batch).snapshot();
    long skipped =
        snapshot.totalRowCount(snapshot.days()) - snapshot.totalRowCount(batch.jobPlan().extract());
    batch.metrics().add(STEP, RowCounter.READ, skipped + snapshot.rowCount(null));
    batch.metrics().add(STEP, RowCounter.SKIPPED, skipped);
    batch.metrics().add(STEP, RowCounter.REJECTED, snapshot.rowCount(null));
    if (snapshot.isComplete()) {
      Rejects.stage(tables.rejects(), EventScanner.UNDATED, getScan(batch).written());
    }
  }

  private long countSourceRows(JobBatch batch) {
    return batch.plan().extract().isEmpty()
        ? 0
        : getScan(batch).snapshot().totalRowCount(batch.plan().extract());
  }

  private String digestOrigins(JobBatch batch, LocalDate day) {
    return Digest.of(getScan(batch).snapshot().partNames(day));
  }

  private EventScanner.Scan getScan(JobBatch batch) {
    return scanner.orElseThrow().getScan(batch.jobPlan().extract());
  }

  private EventSource getSource() {
    return scanner.orElseThrow().source();
  }
}
