package io.footfall.runners.cli;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.settings.Settings;
import io.footfall.transforms.failure.Retries;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "run", description = "Run every job for every day that is due: the line for cron.")
final class RunCommand extends JobCommand {
  @Override
  List<Task> tasks(Settings settings) {
    return Jobs.configuredIn(settings).stream()
        .map(job -> Task.of(job, _ -> new Days.Due()))
        .toList();
  }

  @Override
  Retries firstContact() {
    return Retries.LONG_BACKOFF;
  }
}
