package io.footfall.pipeline.session;

import io.footfall.pipeline.plan.Step;
import io.footfall.transforms.aggregate.StageMarkers;
import io.footfall.transforms.export.Export;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.hive.HCatalogWrite;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.task.UserThreads;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.apache.hadoop.fs.Path;

/**
 * The changes of one batch: staged partitions, and staging tables in the target database. Readers
 * see none of them before {@link #commit}, and {@link #close} discards what was not committed.
 */
public final class WarehouseTransaction implements AutoCloseable {
  private final WarehouseSession session;
  private final List<StoredTable> tables;
  private final Optional<Database> target;
  private final List<Attempt> attempts = new ArrayList<>();
  private final CompletableFuture<Void> partitionsPublished = new CompletableFuture<>();
  private CompletableFuture<Void> exportCommit = CompletableFuture.completedFuture(null);

  /** What a pipeline may write, as {@link HCatalogWrite#open} takes it. */
  public record Outputs(
      Map<StoredTable, Set<List<String>>> partitions, Map<StoredTable, Integer> namedTaskCounts) {}

  /**
   * One run of the pipeline. It has staging tables of its own, as it reads the live source again.
   */
  private final class Attempt {
    private final String id = Storage.uniqueName();
    private final StageMarkers markers =
        new StageMarkers(new Path(session.scratchDirectory(), "stages-" + id).toString());
    private final Optional<Export> export =
        target.map(database -> new Export(database, session.warehouse().run(), id.substring(8)));
    private boolean isSubmitted;
  }

  /** The partitions of {@code tables} are committed in their order, and then {@code target}. */
  public WarehouseTransaction(
      WarehouseSession session, List<StoredTable> tables, Optional<Database> target) {
    this.session = session;
    this.tables = tables;
    this.target = target;
  }

  /**
   * Runs the batch's pipeline, and repeats it after a transient failure of {@code source} or the
   * target.
   */
  public WriteResult runPipeline(
      String title,
      int tasks,
      Optional<Database> source,
      Outputs outputs,
      Function<Pipeline, PCollection<TaskCommitMessage>> stages) {
    try {
      return Retries.LONG_BACKOFF.call(
          failure ->
              findActiveDatabase(source)
                  .filter(database -> database.isTransient(failure))
                  .isPresent(),
          () -> runAttempt(title, tasks, outputs, stages));
    } catch (RuntimeException failure) {
      throw findActiveDatabase(source).map(database -> database.translate(failure)).orElse(failure);
    }
  }

  private WriteResult runAttempt(
      String title,
      int tasks,
      Outputs outputs,
      Function<Pipeline, PCollection<TaskCommitMessage>> stages) {
    Attempt attempt = new Attempt();
    attempts.add(attempt);
    try (HCatalogWrite hcatalog = HCatalogWrite.open(outputs.partitions, outputs.namedTaskCounts)) {
      return hcatalog.complete(
          session.write(
              title,
              tasks,
              pipeline -> {
                PCollection<TaskCommitMessage> messages = hcatalog.applyTo(stages.apply(pipeline));
                attempt.isSubmitted = true;
                return messages;
              }));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The database that the last attempt's running stage used. Queries that build it retry
   * themselves.
   */
  private Optional<Database> findActiveDatabase(Optional<Database> source) {
    if (!attempts.getLast().isSubmitted) {
      return Optional.empty();
    }
    return getStageStartTimes().containsKey(Step.EXPORT) ? target : source;
  }

  public StageMarkers stageMarkers() {
    return attempts.getLast().markers;
  }

  public NavigableMap<Step, Instant> getStageStartTimes() {
    NavigableMap<Step, Instant> startTimes = new TreeMap<>();
    if (!attempts.isEmpty()) {
      stageMarkers()
          .readStartTimes()
          .forEach((stage, time) -> startTimes.put(Step.valueOf(stage.name()), time));
    }
    return startTimes;
  }

  /** The export of the pipeline's current attempt. */
  public Export export() {
    return attempts.getLast().export.orElseThrow();
  }

  /**
   * Publishes the staged partitions, then lets the target commit. The target applies its rows in
   * the background, and may still do so during the next batch's pipeline: see {@link #awaitCommit}.
   */
  public void commit() throws IOException {
    Export export = attempts.getLast().export.orElse(null);
    // A further action may use the metastore's client, which is not thread-safe.
    boolean isConcurrent = export != null && !export.hasBeforeCommitActions();
    if (export != null && isConcurrent) {
      session.checkLock(CommitStep.BEGIN_EXPORT, target.orElseThrow().name());
      exportCommit = UserThreads.run("export-commit", () -> export.publish(this::awaitPartitions));
    }
    for (StoredTable table : tables) {
      session.publisher().publish(table);
    }
    partitionsPublished.complete(null);
    if (export != null && !isConcurrent) {
      export.publish(session::beforeCommitStep);
    }
  }

  /**
   * The target's rows are invisible until it commits, so both of its steps follow the partitions.
   */
  private void awaitPartitions(CommitStep step, String database) {
    if (step == CommitStep.COMMIT_EXPORT) {
      partitionsPublished.join();
      session.beforeCommitStep(CommitStep.BEGIN_EXPORT, database);
      session.beforeCommitStep(step, database);
    }
  }

  /** Waits until the target has committed. */
  public void awaitCommit() {
    exportCommit.join();
  }

  @Override
  public void close() {
    partitionsPublished.cancel(false);
    exportCommit.exceptionally(_ -> null).join();
    tables.forEach(StoredTable::discardStaged);
    attempts.forEach(attempt -> attempt.export.ifPresent(Export::close));
  }
}
