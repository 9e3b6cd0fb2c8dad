package io.footfall.pipeline.sync;

import io.footfall.pipeline.job.JobBatch;
import io.footfall.pipeline.job.JobPipeline;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.PlanRequest;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.settings.SyncSettings;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.copy.CopyRows;
import io.footfall.transforms.copy.RetainStoredRows;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.hive.RunWriteTasks;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/** The pipeline of one batch of a sync. */
record SyncPipeline(RunContext context, SyncState state) implements JobPipeline {
  private static final int MIN_KEYS_PER_TASK = 2000;

  /** The parent {@code keys} that changed on {@code day}, for one child. */
  private record ChangedKeys(
      SyncedTable child, SyncSettings.Child link, LocalDate day, TextColumn keys) {}

  @Override
  public PCollection<TaskCommitMessage> expand(Pipeline pipeline, JobBatch batch) {
    List<ChangedKeys> changed =
        batch.plan().extract().stream().flatMap(this::readChangedKeys).toList();
    List<CopyRows> copies = planParentCopies(listParentDays(batch));
    changed.forEach(keys -> copies.addAll(planChildCopies(keys)));
    return pipeline
        .apply("Copy", RunWriteTasks.of(copies, getConnectionLimit()))
        .apply(
            "Retain stored rows",
            new RetainStoredRows(
                changed.stream().flatMap(keys -> findStoredRows(keys).stream()).toList()));
  }

  @Override
  public void validate(PlanRequest request, ExecutionPlan plan) {
    for (LocalDate day : plan.extract()) {
      DailyTable parent = state.parent().days();
      if (parent
          .find(day)
          .filter(stored -> stored.isComplete() && stored.hasLostFiles())
          .isPresent()) {
        context
            .lossPolicy()
            .check(
                parent.table().describe(parent.valuesOf(day))
                    + " has lost files, and that day's parent can't be read again");
      }
      for (SyncedTable child : state.children().values()) {
        if (child.days().find(day).filter(StoredPartition::hasLostFiles).isPresent()) {
          context
              .lossPolicy()
              .check(
                  child.table().describe(child.days().valuesOf(day))
                      + " has lost files, with rows that the source may no longer give for that day");
        }
      }
    }
  }

  @Override
  public void stageDays(JobBatch batch, WriteResult written) {
    long rows =
        state.listTables().stream()
            .mapToLong(table -> CopyRows.checkedRows(written, table.table().format()))
            .sum();
    batch.metrics().add(SyncJob.STEP, RowCounter.READ, rows);
    batch.metrics().add(SyncJob.STEP, RowCounter.WRITTEN, rows);
    batch.metrics().add(SyncJob.STEP, RowCounter.ZERO_DATES, written.count(CopyRows.ZERO_DATES));
    state
        .children()
        .values()
        .forEach(child -> child.stageDays(context, batch.plan().extract(), written));
    state.parent().stageDays(context, listParentDays(batch), written);
  }

  /** A stored copy of the parent stays, because a later read would show a later day. */
  private List<LocalDate> listParentDays(JobBatch batch) {
    return batch.plan().extract().stream()
        .filter(day -> !state.parent().days().isRead(day))
        .toList();
  }

  private Stream<ChangedKeys> readChangedKeys(LocalDate day) {
    Map<String, TextColumn> keysByColumn = new HashMap<>();
    List<ChangedKeys> changed = new ArrayList<>();
    state
        .children()
        .forEach((link, child) ->
            changed.add(
                new ChangedKeys(
                    child,
                    link,
                    day,
                    keysByColumn.computeIfAbsent(
                        link.parentKey(), key -> state.changes().keys(key, day)))));
    return changed.stream();
  }

  private int getConnectionLimit() {
    return state.listTables().stream()
        .flatMap(table -> table.shards().stream())
        .mapToInt(shard -> shard.database().maxConnections())
        .min()
        .orElseThrow();
  }

  private List<CopyRows> planParentCopies(List<LocalDate> days) {
    List<CopyRows> copies = new ArrayList<>();
    for (JdbcScan shard : days.isEmpty() ? List.<JdbcScan>of() : state.parent().shards()) {
      for (JdbcScan split : shard.split(getConnectionLimit())) {
        days.forEach(day ->
            copies.add(
                state
                    .parent()
                    .createCopy(copies.size(), List.of(split), day, state.changes().zone())));
      }
    }
    return copies;
  }

  private List<CopyRows> planChildCopies(ChangedKeys changed) {
    long keyCount = changed.keys.size();
    // Under a collation, two text keys may find the same rows, which only a task that has both can
    // tell.
    int taskCount =
        state.changes().isNumber(changed.link.parentKey())
            ? Math.min(getConnectionLimit(), Spread.tasksFor(keyCount, MIN_KEYS_PER_TASK))
            : 1;
    List<CopyRows> copies = new ArrayList<>();
    for (int task = 0; task < taskCount && keyCount > 0; task++) {
      TextColumn keys =
          changed.keys.select(
              IntStream.range(
                      (int) (keyCount * task / taskCount),
                      (int) (keyCount * (task + 1) / taskCount))
                  .toArray());
      List<JdbcScan> scans =
          changed.child.shards().stream()
              .map(shard -> shard.withKeys(changed.link.key(), keys))
              .toList();
      copies.add(changed.child.createCopy(task, scans, changed.day, state.changes().zone()));
    }
    return copies;
  }

  /**
   * A key that has changed again since is no longer found for this day, so its stored rows stay.
   */
  private Optional<RetainStoredRows.Partition> findStoredRows(ChangedKeys changed) {
    StoredTable table = changed.child.table();
    String keyColumn = changed.child.shards().getFirst().column(changed.link.key()).hiveName();
    return changed
        .child
        .days()
        .find(changed.day)
        .filter(stored -> !stored.files().isEmpty())
        .map(stored ->
            new RetainStoredRows.Partition(
                table.format(),
                stored.values(),
                ScanTask.byFile(table, table.format().columns(), List.of(stored)),
                keyColumn,
                changed.keys));
  }
}
