package io.footfall.pipeline.job;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.WarehouseTransaction;
import io.footfall.transforms.aggregate.AggregatePeriods;
import io.footfall.transforms.aggregate.Aggregation;
import io.footfall.transforms.aggregate.ExportPeriods;
import io.footfall.transforms.aggregate.ResultLayout;
import io.footfall.transforms.aggregate.StagePartitions;
import io.footfall.transforms.aggregate.StoredResult;
import io.footfall.transforms.count.CountDistinct;
import io.footfall.transforms.export.Loads;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One aggregation's share of a batch: its two stages, and the verification and staging of their
 * output.
 */
public final class AggregationBatch {
  private final Aggregation aggregation;
  private final ResultLayout layout;
  private final List<Period> aggregated;
  private final List<Period> exported;
  private final StagePartitions detail;

  /**
   * The batch rewrites {@code detailDays}. {@code earlierWrites} are those of the batches before
   * it.
   */
  public AggregationBatch(
      Aggregation aggregation,
      ExecutionPlan plan,
      Set<LocalDate> detailDays,
      WriteResult earlierWrites) {
    this.aggregation = aggregation;
    this.layout = aggregation.layout();
    this.aggregated = aggregation.filterOwn(plan.aggregate());
    this.exported = aggregation.filterOwn(plan.export());
    Set<Period> days =
        streamPeriods()
            .flatMap(period -> period.days().stream())
            .map(Grain.DAY::of)
            .collect(toSet());
    Set<Period> rewritten = detailDays.stream().map(Grain.DAY::of).collect(toSet());
    this.detail =
        StagePartitions.of(aggregation.detail().table(), layout, days, rewritten, earlierWrites);
  }

  /** The result partitions that the pipeline writes. */
  public Map<StoredTable, Set<List<String>>> listOutputs() {
    Set<List<String>> values = aggregated.stream().map(layout::partitionValues).collect(toSet());
    return aggregation.getResults().stream().collect(toMap(StoredResult::table, _ -> values));
  }

  /** The tasks that the detail needs, without the rows that the pipeline itself adds. */
  public int estimateTaskCount() {
    return Spread.tasksFor(
        detail.existing().values().stream().mapToLong(PartitionFiles::rows).sum(),
        CountDistinct.ROWS_PER_BUCKET);
  }

  public AggregatePeriods createAggregateStage(WarehouseTransaction transaction, int parallelism) {
    List<TableFormat> tables =
        aggregation.getResults().stream().map(result -> result.table().format()).toList();
    return new AggregatePeriods(
        layout, detail, aggregated, tables, parallelism, transaction.stageMarkers());
  }

  /** Creates a staging table for each result table that has partitions to export. */
  public List<ExportPeriods.Table> prepareExport(WarehouseTransaction transaction) {
    List<ExportPeriods.Table> tables = new ArrayList<>();
    for (StoredResult result : aggregation.getResults()) {
      StagePartitions partitions =
          StagePartitions.of(
              result.table(), layout, exported, Set.copyOf(aggregated), WriteResult.EMPTY);
      if (!partitions.existing().isEmpty()) {
        tables.add(
            result
                .target()
                .prepareExport(aggregation.database(), transaction.export(), partitions));
      }
    }
    return tables;
  }

  /**
   * Verifies that every row of the staged detail was aggregated, then stages the results. Returns
   * the number of detail rows.
   */
  public long stageResults(WriteResult written, JobMetrics metrics) {
    if (aggregated.isEmpty()) {
      return 0;
    }
    String step = Step.AGGREGATE.toString();
    Map<LocalDate, Long> rowsPerDay = new HashMap<>();
    detail
        .existing()
        .keySet()
        .forEach(day ->
            rowsPerDay.put(
                day.firstDay(), aggregation.detail().find(day.firstDay()).orElseThrow().rows()));
    JobMetrics.verifyRowCount(
        step,
        streamPeriods()
            .flatMap(period -> period.days().stream())
            .mapToLong(day -> rowsPerDay.getOrDefault(day, 0L))
            .sum(),
        written.count(
            new AggregatePeriods.AggregatedRows(
                aggregation.getResults().getFirst().getTableName())));
    for (Period partition : aggregated) {
      Lineage lineage = aggregation.computeLineage(partition);
      for (StoredResult result : aggregation.getResults()) {
        metrics.add(
            step,
            RowCounter.WRITTEN,
            result.table().stage(layout.partitionValues(partition), written, lineage).rows());
      }
    }
    return rowsPerDay.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Adds the changes that commit the staging tables. */
  public void stageExport(WarehouseTransaction transaction, JobMetrics metrics) {
    for (StoredResult result : aggregation.getResults()) {
      NavigableMap<Period, Loads.Load> loads = result.describeLoads(exported);
      if (!loads.isEmpty()) {
        result.target().addChange(transaction.export(), loads);
        long rows = loads.values().stream().mapToLong(Loads.Load::rows).sum();
        metrics.add(Step.EXPORT.toString(), RowCounter.READ, rows);
        metrics.add(Step.EXPORT.toString(), RowCounter.WRITTEN, rows);
      }
    }
  }

  private Stream<Period> streamPeriods() {
    return aggregated.stream().flatMap(partition -> layout.listPeriods(partition).stream());
  }
}
