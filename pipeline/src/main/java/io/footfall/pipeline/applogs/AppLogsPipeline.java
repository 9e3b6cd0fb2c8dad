package io.footfall.pipeline.applogs;

import static java.util.stream.Collectors.joining;

import io.footfall.pipeline.job.JobBatch;
import io.footfall.pipeline.job.JobPipeline;
import io.footfall.pipeline.plan.DataLossPolicy;
import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.PlanRequest;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.daily.DayNaming;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.text.TextFiles;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.RunWriteTasks;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.text.Lines;
import io.footfall.transforms.text.TextFile;
import io.footfall.transforms.time.Spans;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/**
 * The pipeline of one batch of app logs: one pass over the lines. A day that fails leaves the
 * others to be committed.
 */
final class AppLogsPipeline implements JobPipeline {
  private static final String LOAD = AppLogsJob.LogStep.LOAD.toString();
  private static final String FLATTEN = AppLogsJob.LogStep.FLATTEN.toString();

  private final WarehouseSession session;
  private final AppLogsState state;
  private final StoredTable rejects;
  private final List<FootfallException> failures = new ArrayList<>();

  AppLogsPipeline(WarehouseSession session, AppLogsState state, StoredTable rejects) {
    this.session = session;
    this.state = state;
    this.rejects = rejects;
  }

  @Override
  public PCollection<TaskCommitMessage> expand(Pipeline pipeline, JobBatch batch) {
    List<LogWriteTask> tasks =
        batch.plan().writtenDays().stream()
            .flatMap(day -> state.topics().stream().flatMap(topic -> planTasks(topic, day, batch)))
            .toList();
    return pipeline.apply("Load and flatten", RunWriteTasks.of(tasks, Math.max(1, tasks.size())));
  }

  private Stream<LogWriteTask> planTasks(Topic topic, LocalDate day, JobBatch batch) {
    boolean loads = batch.plan().extract().contains(day);
    List<DataFile> files =
        loads
            ? state.directories().of(topic, day).files()
            : topic.ods().find(day).map(StoredPartition::files).orElse(List.of());
    List<Lines> splits =
        Lines.planSplits(
            files.stream()
                .filter(file -> !TextFiles.isIndex(file.location()))
                .map(file -> new TextFile(file.location(), file.bytes()))
                .toList(),
            batch.slots());
    TableFormat ods = loads ? topic.ods().table().format() : null;
    TableFormat dwd = batch.plan().enrich().contains(day) ? topic.dwd().table().format() : null;
    return IntStream.range(0, splits.size())
        .mapToObj(index ->
            new LogWriteTask(
                index, topic.sourceOf(day), day, splits.get(index), ods, dwd, rejects.format()));
  }

  @Override
  public void validate(PlanRequest request, ExecutionPlan plan) {
    if (request.days() instanceof Days.Between between) {
      List<LocalDate> absent =
          between.days().stream().filter(day -> !plan.writtenDays().contains(day)).toList();
      if (!absent.isEmpty()) {
        throw ErrorCode.MISSING_STEP_INPUT.toException(
            "ODS has no partition for %s. Run the step load first.", Spans.describe(absent));
      }
    }
    List<LogDirectories.Listing> listings =
        plan.extract().stream()
            .flatMap(
                day -> state.topics().stream().map(topic -> state.directories().of(topic, day)))
            .toList();
    long unfinished = listings.stream().mapToLong(LogDirectories.Listing::unfinished).sum();
    long indexes = listings.stream().mapToLong(LogDirectories.Listing::indexes).sum();
    if (unfinished + indexes > 0) {
      session.warn(
          "Skipped %d .tmp files, which are still being written, and %d .index files."
              .formatted(unfinished, indexes));
    }
  }

  @Override
  public void stageDays(JobBatch batch, WriteResult written) {
    for (LocalDate day : batch.plan().writtenDays()) {
      try {
        List<String> errors = written.errors(DayNaming.Iso.SAME_DAY.valuesOf(day));
        if (!errors.isEmpty()) {
          throw ErrorCode.CORRUPT_FILE.toException("%s", String.join("\n", errors));
        }
        state
            .topics()
            .forEach(topic ->
                checkDay(
                    topic,
                    day,
                    batch.plan(),
                    written.count(new LogWriteTask.LineCount(topic.sourceOf(day)))));
        state.topics().forEach(topic -> stageDay(topic, day, batch, written));
      } catch (FootfallException refusal) {
        failures.add(refusal);
      }
    }
  }

  /**
   * The same files have been corrected, and other files with as many lines have been merged or
   * renamed.
   */
  private void checkDay(Topic topic, LocalDate day, ExecutionPlan plan, long lines) {
    DataLossPolicy lossPolicy = session.context().lossPolicy();
    String source = topic.sourceOf(day);
    Optional<StoredPartition> ods = topic.ods().find(day);
    boolean loads = plan.extract().contains(day);
    if (loads) {
      Set<String> names = new HashSet<>();
      for (String name : state.directories().of(topic, day).names()) {
        if (!names.add(name)) {
          throw FootfallException.refused(
              "%s/%s exists both compressed and uncompressed. Remove one.", source, name);
        }
      }
      if (state.loadedFiles().of(topic, day).filter(names::containsAll).isEmpty()
          && ods.orElseThrow().rows() != lines) {
        lossPolicy.check(
            "ODS has %d lines of %s, from files that are not all there now (--steps flatten would start from ODS)"
                .formatted(ods.orElseThrow().rows(), source));
      }
    }
    boolean linesAreGone =
        loads ? lines == 0 : ods.filter(stored -> lines == 0 || stored.hasLostFiles()).isPresent();
    if (plan.enrich().contains(day) && topic.dwd().hasRows(day) && linesAreGone) {
      lossPolicy.check("DWD has events of %s, and their lines are missing".formatted(source));
    }
  }

  private void stageDay(Topic topic, LocalDate day, JobBatch batch, WriteResult written) {
    JobMetrics metrics = batch.metrics();
    String source = topic.sourceOf(day);
    List<String> partition = topic.ods().valuesOf(day);
    long lines = written.count(new LogWriteTask.LineCount(source));
    if (batch.plan().extract().contains(day)) {
      LogDirectories.Listing listing = state.directories().of(topic, day);
      state.loadedFiles().save(topic, day, listing);
      Lineage lineage =
          new Lineage(listing.digest(), session.context().hasEnded(day), new TreeSet<>());
      JobMetrics.verifyRowCount(
          LOAD, lines, topic.ods().table().stage(partition, written, lineage).rows());
      metrics.add(LOAD, RowCounter.READ, lines);
      metrics.add(LOAD, RowCounter.WRITTEN, lines);
    }
    Optional<StoredPartition> ods = topic.ods().find(day);
    if (batch.plan().enrich().contains(day) && ods.isPresent()) {
      long events = written.count(new LogWriteTask.EventCount(source));
      Lineage lineage = new Lineage(ods.get().digest(), ods.get().isComplete(), new TreeSet<>());
      JobMetrics.verifyRowCount(
          FLATTEN, events, topic.dwd().table().stage(partition, written, lineage).rows());
      Rejects.stage(rejects, source, written);
      metrics.add(FLATTEN, RowCounter.READ, lines);
      metrics.add(
          FLATTEN, RowCounter.REJECTED, written.rows(rejects.format().table(), List.of(source)));
      metrics.add(FLATTEN, RowCounter.WRITTEN, events);
    }
  }

  @Override
  public void finish(ExecutionPlan plan) {
    if (!failures.isEmpty()) {
      ErrorCode first = failures.getFirst().code();
      ErrorCode code =
          first.kind() == FootfallException.Kind.REFUSED ? first : ErrorCode.INVALID_DATA;
      throw code.toException(
          "%s%nThose days are unchanged, and any others are done.",
          failures.stream().map(Throwable::getMessage).collect(joining("\n")));
    }
  }
}
