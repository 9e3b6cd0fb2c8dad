package io.footfall.runners.cli;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.settings.Settings;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "events",
    description = "Count new users, active users and view depth for some days.")
final class EventsCommand extends JobCommand {
  @Mixin DaysOptions days = new DaysOptions();

  @Override
  List<Task> tasks(Settings settings) {
    return List.of(Task.of(Jobs.getEvents(settings), days.checked()));
  }
}
