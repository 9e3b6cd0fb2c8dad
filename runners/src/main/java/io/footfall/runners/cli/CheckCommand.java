package io.footfall.runners.cli;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.execution.OpenJob;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description = "Test the settings, connections, privileges and tables, changing nothing.")
final class CheckCommand extends SettingsCommand {
  @Mixin EngineOptions engine = new EngineOptions();

  @Override
  void run(Invocation invocation) throws IOException {
    Consumer<String> passed = what -> invocation.host().out().println("ok  " + what);
    RunContext context = invocation.context(engine, false, Retries.SHORT_BACKOFF);
    List<JobFactory> jobs = Jobs.configuredIn(context.settings());
    passed.accept("settings in " + invocation.config());
    if (context.engine().isCluster()) {
      ClusterCheck.ofSetUp(context, passed);
    }
    for (Database database : context.settings().databases().values()) {
      passed.accept(database + ": version " + database.probe(Retries.SHORT_BACKOFF));
    }
    if (context.engine().isCluster()) {
      ClusterCheck.ofWorkers(context, passed);
    }
    try (WarehouseSession session = WarehouseSession.forReading(context)) {
      Storage.checkWritable(session.stateDirectory());
      passed.accept("warehouse " + session.warehouse().root());
      for (JobFactory job : jobs) {
        OpenJob.open(session, job).check(what -> passed.accept(job.name() + ": " + what));
      }
    }
  }
}
