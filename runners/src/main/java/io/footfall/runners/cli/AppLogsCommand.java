package io.footfall.runners.cli;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.applogs.AppLogsJob;
import io.footfall.pipeline.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "applogs",
    description = "Keep some days' app logs in ODS, and flatten them to DWD.")
final class AppLogsCommand extends JobCommand {
  @Mixin DaysOptions days = new DaysOptions();

  @Option(
      names = "--steps",
      split = ",",
      paramLabel = "STEP",
      description = "Some of load, flatten. Alone, flatten starts from ODS.")
  List<AppLogsJob.LogStep> steps = new ArrayList<>();

  @Override
  List<Task> tasks(Settings settings) {
    return List.of(Task.of(Jobs.getAppLogs(settings, steps), days.checked()));
  }
}
