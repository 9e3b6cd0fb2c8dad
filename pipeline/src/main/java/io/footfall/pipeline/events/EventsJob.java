package io.footfall.pipeline.events;

import io.footfall.pipeline.job.JobDefinition;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.job.JobSource;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.EventsSettings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Counts new users, active users and view depth, and keeps them in a star schema.
 *
 * <pre> HBase or logs --extract--&gt; user_events --aggregate--&gt; counts --export--&gt; target
 * </pre>
 */
public record EventsJob(EventsSettings settings) implements JobFactory {

  @Override
  public String name() {
    return "events";
  }

  @Override
  public JobDefinition open(WarehouseSession session, boolean readsSource) throws IOException {
    Optional<EventSource> input =
        readsSource ? Optional.of(EventSource.open(session.context(), settings)) : Optional.empty();
    EventTables tables = EventTables.open(session, settings);
    Optional<EventScanner> scanner =
        input.map(source -> new EventScanner(session, source, tables.rejects().format()));
    return new JobDefinition(
        scanner.<JobSource>map(found -> found).orElse(JobSource.UNOPENED),
        tables,
        tables.listAll(),
        List.of(tables.detail()),
        tables.aggregations(),
        new EventsPipeline(session.context(), tables, scanner));
  }
}
