package io.footfall.pipeline.cube;

import io.footfall.pipeline.job.JobDefinition;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.CubeSettings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Counts distinct values of any table.
 *
 * <pre> database or Hive --extract--&gt; detail --aggregate--&gt; counts --export--&gt; target
 * </pre>
 */
public record CubeJob(CubeSettings cube) implements JobFactory {

  @Override
  public String name() {
    return "cube " + cube.name();
  }

  @Override
  public JobDefinition open(WarehouseSession session, boolean readsSource) throws IOException {
    CubeTables tables = CubeTables.open(session, cube);
    // A Hive source is in the warehouse, so even status can compare with it.
    Optional<CubeSource> source =
        readsSource
            ? Optional.of(CubeSource.open(tables))
            : HiveSource.find(tables).map(CubeSource.class::cast);
    CubeState state = new CubeState(tables, source);
    return new JobDefinition(
        state,
        state,
        List.of(
            tables.rejects(),
            tables.detail().table(),
            tables.aggregation().getResults().getFirst().table()),
        List.of(tables.detail()),
        List.of(tables.aggregation()),
        new CubePipeline(tables, state));
  }
}
