package io.footfall.runners.cli;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.settings.Settings;
import io.footfall.pipeline.visits.Verification;
import io.footfall.pipeline.visits.VisitsJob;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "verify",
    description = "Count days afresh, publish nothing, and list where stored counts differ.")
final class VerifyCommand extends JobCommand {
  @Mixin DaysOptions days = new DaysOptions();

  @Override
  List<Task> tasks(Settings settings) {
    VisitsJob job = Jobs.getVisits(settings, EnumSet.allOf(Step.class), true);
    Function<RunContext, Days> chosen = days.checked();
    return List.of(
        new Task(
            job.name(),
            false,
            session ->
                Verification.plan(session, job.settings(), chosen.apply(session.context()))));
  }
}
