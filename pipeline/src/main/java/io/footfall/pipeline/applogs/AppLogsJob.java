package io.footfall.pipeline.applogs;

import static java.util.stream.Collectors.toSet;

import io.footfall.pipeline.job.JobDefinition;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.AppLogsSettings;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.reject.Rejects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Keeps the raw lines of app logs, and flattens them to a row for each event.
 *
 * <pre> files --load--&gt; ODS --flatten--&gt; DWD </pre>
 *
 * @param steps those that the command asks for; both, if it is empty
 */
public record AppLogsJob(AppLogsSettings settings, List<LogStep> steps) implements JobFactory {

  /** The job's names for the steps extract and enrich. */
  public enum LogStep {
    LOAD,
    FLATTEN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public String name() {
    return "applogs";
  }

  @Override
  public NavigableMap<Step, String> stepNames() {
    return new TreeMap<>(
        Map.of(Step.EXTRACT, LogStep.LOAD.toString(), Step.ENRICH, LogStep.FLATTEN.toString()));
  }

  @Override
  public Set<Step> requestedSteps() {
    return steps.isEmpty()
        ? stepNames().keySet()
        : steps.stream()
            .map(step -> step == LogStep.LOAD ? Step.EXTRACT : Step.ENRICH)
            .collect(toSet());
  }

  @Override
  public JobDefinition open(WarehouseSession session, boolean readsSource) throws IOException {
    List<Topic> topics = Topic.open(session, settings.database());
    StoredTable rejects = session.open(Rejects.table(settings.database()));
    AppLogsState state =
        new AppLogsState(new LogDirectories(settings.root()), topics, new LoadedFiles(session));
    if (readsSource) {
      state.checkRoot(session::warn);
    }
    // DWD is committed last, so that a day is stale until its rejects are there too.
    List<StoredTable> tables = new ArrayList<>();
    topics.forEach(topic -> tables.add(topic.ods().table()));
    tables.add(rejects);
    topics.forEach(topic -> tables.add(topic.dwd().table()));
    List<DailyTable> dailyTables =
        topics.stream().flatMap(topic -> Stream.of(topic.ods(), topic.dwd())).toList();
    return new JobDefinition(
        state, state, tables, dailyTables, List.of(), new AppLogsPipeline(session, state, rejects));
  }
}
