package io.footfall.runners.cli;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.settings.Settings;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "sync",
    description = "Copy a table, and the rows of its children that changed on some days.",
    modelTransformer = EngineOptions.AfterName.class)
final class SyncCommand extends JobCommand {
  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = "A block under sync: in the settings.")
  String name = "";

  @Mixin DaysOptions days = new DaysOptions();

  @Override
  List<Task> tasks(Settings settings) {
    return List.of(Task.of(Jobs.getSync(settings, name), days.checked()));
  }
}
