package io.footfall.pipeline.job;

import io.footfall.pipeline.plan.StoredDays;
import io.footfall.transforms.aggregate.Aggregation;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.jdbc.Database;
import java.util.List;
import java.util.Optional;

/**
 * Everything that the planner and the executor need of a job.
 *
 * @param tables in commit order: each after those that it is computed from
 * @param dailyTables those of them that have a partition for each day
 */
public record JobDefinition(
    JobSource source,
    StoredDays storedDays,
    List<StoredTable> tables,
    List<DailyTable> dailyTables,
    List<Aggregation> aggregations,
    JobPipeline pipeline) {

  /** The database that the results are exported to. */
  public Optional<Database> target() {
    return aggregations.stream().findFirst().map(Aggregation::database);
  }
}
