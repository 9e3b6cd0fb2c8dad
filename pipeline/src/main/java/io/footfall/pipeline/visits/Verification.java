package io.footfall.pipeline.visits;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.footfall.pipeline.execution.OpenJob;
import io.footfall.pipeline.execution.PlannedJob;
import io.footfall.pipeline.execution.PlannedWork;
import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.VisitsSettings;
import io.footfall.transforms.aggregate.Aggregation;
import io.footfall.transforms.aggregate.ReplacedTarget;
import io.footfall.transforms.aggregate.StoredResult;
import io.footfall.transforms.compare.CompareRows;
import io.footfall.transforms.compare.SampleDifferences;
import io.footfall.transforms.export.Loads;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.read.Range;
import io.footfall.transforms.read.ReadTables;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollectionList;

/** Counts days again from the source, commits nothing, and lists where the stored counts differ. */
public record Verification(WarehouseSession session, PlannedJob recount) implements PlannedWork {
  private static final String EXPECTED = "expected";
  private static final long ROWS_PER_TASK = 400_000;

  public static Verification plan(WarehouseSession session, VisitsSettings settings, Days days)
      throws IOException {
    VisitsJob job =
        new VisitsJob(settings, Set.of(Step.EXTRACT, Step.ENRICH, Step.AGGREGATE), false);
    return new Verification(session, OpenJob.open(session, job).planUncommitted(days));
  }

  @Override
  public Map<String, List<String>> describe() {
    return recount.describe();
  }

  @Override
  public void execute(JobMetrics metrics) throws IOException {
    Aggregation aggregation = recount.job().definition().aggregations().getFirst();
    Map<StoredResult, List<ScanTask>> storedScans =
        aggregation.getResults().stream().collect(toMap(result -> result, this::planScans));
    recount.inspectStaged(
        metrics,
        () ->
            metrics.time(
                "compare",
                () -> {
                  for (StoredResult result : aggregation.getResults()) {
                    compare(aggregation.database(), result, requireNonNull(storedScans.get(result)))
                        .forEach(metrics::addDifference);
                  }
                }));
    if (!metrics.differences().isEmpty()) {
      throw ErrorCode.VERIFICATION_FAILED.toException(
          "Stored counts differ from the source's in %s. To replace them, run footfall visits for the same days.",
          metrics.differences().stream()
              .map(SampleDifferences.Difference::table)
              .collect(joining(", ")));
    }
  }

  /** Scans the planned partitions of {@code result}: the staged ones, once the recount has run. */
  private List<ScanTask> planScans(StoredResult result) {
    List<StoredPartition> partitions =
        recount.plan().aggregate().stream()
            .flatMap(period -> result.find(period).stream())
            .toList();
    return ScanTask.planSplits(result.table(), result.table().declared().fields(), partitions);
  }

  private List<SampleDifferences.Difference> compare(
      Database target, StoredResult result, List<ScanTask> storedScans) {
    List<String> copies = List.of(result.getTableName(), "MySQL " + result.getTargetName());
    List<ScanTask> scans =
        Stream.concat(
                storedScans.stream(), planScans(result).stream().map(scan -> scan.as(EXPECTED)))
            .toList();
    NavigableMap<Period, Loads.Load> loads = result.describeLoads(recount.plan().aggregate());
    List<Range> ranges =
        ((ReplacedTarget) result.target()).planRanges(target, copies.get(1), loads, ROWS_PER_TASK);
    int tasks =
        Spread.tasksFor(loads.values().stream().mapToLong(Loads.Load::rows).sum(), ROWS_PER_TASK);
    SampleDifferences sample =
        new SampleDifferences(result.table().declared().fields(), session.scratchDirectory());
    WriteResult written =
        target.retrying(
            Retries.LONG_BACKOFF,
            () ->
                session.write(
                    "Comparing " + result.table().declared().name(),
                    tasks,
                    pipeline ->
                        PCollectionList.of(pipeline.apply("Read DWS", ReadFiles.of(scans, tasks)))
                            .and(
                                pipeline.apply(
                                    "Read target",
                                    ReadTables.inRanges(target, ranges, ZoneOffset.UTC)))
                            .apply(Flatten.pCollections())
                            .apply("Compare", CompareRows.of(EXPECTED, copies, tasks))
                            .apply("Sample", sample)));
    return copies.stream().flatMap(copy -> sample.readDifference(copy, written).stream()).toList();
  }
}
