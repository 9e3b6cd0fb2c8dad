package io.footfall.pipeline;

import io.footfall.pipeline.applogs.AppLogsJob;
import io.footfall.pipeline.cube.CubeJob;
import io.footfall.pipeline.events.EventsJob;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.pipeline.settings.Settings;
import io.footfall.pipeline.sync.SyncJob;
import io.footfall.pipeline.visits.VisitsJob;
import io.footfall.transforms.failure.ErrorCode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The registry of jobs: every command finds its jobs here. */
public final class Jobs {
  private Jobs() {}

  /** The jobs that {@code settings} configure, in the order in which they run. */
  public static List<JobFactory> configuredIn(Settings settings) {
    List<JobFactory> jobs = new ArrayList<>();
    settings
        .visits()
        .ifPresent(visits -> jobs.add(new VisitsJob(visits, EnumSet.allOf(Step.class), true)));
    settings.events().ifPresent(events -> jobs.add(new EventsJob(events)));
    settings.applogs().ifPresent(logs -> jobs.add(new AppLogsJob(logs, List.of())));
    settings.syncs().values().forEach(sync -> jobs.add(new SyncJob(sync)));
    settings.cubes().forEach(cube -> jobs.add(new CubeJob(cube)));
    if (jobs.isEmpty()) {
      throw ErrorCode.JOB_NOT_FOUND.toException(
          "The settings have no job. Add a block such as \"visits:\"; footfall init shows one.");
    }
    return jobs;
  }

  public static VisitsJob getVisits(Settings settings, Set<Step> steps, boolean writesOds) {
    return new VisitsJob(requireBlock(settings.visits(), "visits"), steps, writesOds);
  }

  public static JobFactory getEvents(Settings settings) {
    return new EventsJob(requireBlock(settings.events(), "events"));
  }

  public static JobFactory getAppLogs(Settings settings, List<AppLogsJob.LogStep> steps) {
    return new AppLogsJob(requireBlock(settings.applogs(), "applogs"), steps);
  }

  public static JobFactory getSync(Settings settings, String name) {
    return new SyncJob(requireEntry(settings.syncs(), name, "sync", "sync"));
  }

  public static JobFactory getCube(Settings settings, String name) {
    Map<String, CubeSettings> cubes = new LinkedHashMap<>();
    settings.cubes().forEach(cube -> cubes.put(cube.name(), cube));
    return new CubeJob(requireEntry(cubes, name, "cube", "cubes"));
  }

  private static <T> T requireBlock(Optional<T> block, String key) {
    return block.orElseThrow(() ->
        ErrorCode.JOB_NOT_FOUND.toException(
            "The settings have no \"%s:\" block. Add one; footfall init shows how.", key));
  }

  private static <T> T requireEntry(Map<String, T> block, String name, String kind, String key) {
    T entry = requireBlock(Optional.of(block).filter(entries -> !entries.isEmpty()), key).get(name);
    if (entry == null) {
      throw ErrorCode.JOB_NOT_FOUND.toException(
          "The settings have no %s %s. They have: %s.",
          kind, name, String.join(", ", block.keySet()));
    }
    return entry;
  }
}
