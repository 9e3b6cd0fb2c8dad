package io.footfall.runners.cli;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.settings.Settings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "visits", description = "Count visitors, sessions and addresses for some days.")
final class VisitsCommand extends JobCommand {
  @Mixin DaysOptions days = new DaysOptions();

  @Option(
      names = "--steps",
      split = ",",
      paramLabel = "STEP",
      description =
          "Some of extract, enrich, aggregate, export. A step starts from the stored layer before it.")
  List<Step> steps = new ArrayList<>();

  @Option(
      names = "--skip-ods",
      description = "Leave ODS alone, for days that other scripts loaded.")
  boolean skipOds;

  @Override
  List<Task> tasks(Settings settings) {
    Set<Step> chosen = steps.isEmpty() ? EnumSet.allOf(Step.class) : EnumSet.copyOf(steps);
    return List.of(Task.of(Jobs.getVisits(settings, chosen, !skipOds), days.checked()));
  }
}
