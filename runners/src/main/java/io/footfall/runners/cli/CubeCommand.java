package io.footfall.runners.cli;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.settings.Settings;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "cube",
    description = "Count one of the settings' cubes for some days.",
    modelTransformer = EngineOptions.AfterName.class)
final class CubeCommand extends JobCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "A name under cubes.")
  String name = "";

  @Mixin DaysOptions days = new DaysOptions();

  @Override
  List<Task> tasks(Settings settings) {
    return List.of(Task.of(Jobs.getCube(settings, name), days.checked()));
  }
}
