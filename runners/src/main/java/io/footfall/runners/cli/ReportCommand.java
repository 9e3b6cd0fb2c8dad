package io.footfall.runners.cli;

import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.report.Dashboard;
import io.footfall.pipeline.session.RunContext;
import io.footfall.transforms.failure.Retries;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description = "Write the dashboard: one HTML file, from the tables in MySQL.")
final class ReportCommand extends SettingsCommand {
  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The file to write.")
  @Nullable Path out;

  @Override
  void run(Invocation invocation) throws IOException {
    RunContext context = invocation.context(new EngineOptions(), false, Retries.SHORT_BACKOFF);
    if (!Dashboard.write(context.settings(), context.started(), requireNonNull(out))) {
      context.messages().accept("MySQL holds no counts yet. Load some with: footfall run");
    }
    invocation.host().out().println("Wrote " + out);
  }
}
