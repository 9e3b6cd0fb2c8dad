package io.footfall.pipeline.visits;

import io.footfall.pipeline.job.JobDefinition;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.job.JobSource;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.VisitsSettings;
import io.footfall.transforms.failure.FootfallException;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;

/**
 * Counts distinct visitors, sessions and IP addresses for every period and dimension. {@link
 * VisitsPipeline} shows its stages.
 *
 * @param writesOds false to leave ODS unchanged, where other scripts wrote it
 */
public record VisitsJob(VisitsSettings settings, Set<Step> requestedSteps, boolean writesOds)
    implements JobFactory {

  public VisitsJob {
    if (!writesOds && !requestedSteps.containsAll(Set.of(Step.EXTRACT, Step.ENRICH))) {
      throw FootfallException.usage(
          "--skip-ods takes rows from the source to DWD, so it needs the steps extract and enrich.");
    }
  }

  @Override
  public String name() {
    return "visits";
  }

  @Override
  public NavigableMap<Step, String> stepNames() {
    return JobFactory.nameSteps(Step.values());
  }

  @Override
  public JobDefinition open(WarehouseSession session, boolean readsSource) throws IOException {
    if (readsSource) {
      settings.source().probe(session.context().firstContact());
    }
    VisitsTables tables = VisitsTables.open(session, settings);
    Optional<ChatSource> chats =
        readsSource ? Optional.of(new ChatSource(tables)) : Optional.empty();
    return new JobDefinition(
        readsSource ? chats.orElseThrow() : JobSource.UNOPENED,
        tables,
        tables.listAll(),
        writesOds
            ? List.of(tables.chats(), tables.texts(), tables.detail())
            : List.of(tables.detail()),
        List.of(tables.aggregation()),
        new VisitsPipeline(session.context(), tables, chats, writesOds));
  }
}
