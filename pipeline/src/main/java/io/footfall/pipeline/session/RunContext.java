package io.footfall.pipeline.session;

import io.footfall.pipeline.plan.DataLossPolicy;
import io.footfall.pipeline.settings.Settings;
import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.Retries;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.Consumer;

/**
 * What the user asked for, and the environment of the run.
 *
 * @param firstContact how long to wait for a service that has not answered yet
 * @param messages shows a line to the user
 * @param observer is called before each commit step
 */
public record RunContext(
    Settings settings,
    Engine engine,
    Instant started,
    DataLossPolicy lossPolicy,
    Retries firstContact,
    Consumer<String> messages,
    CommitGuard observer) {

  /** The last day that had ended when the run started, and so before it read anything. */
  public LocalDate yesterday() {
    return LocalDate.ofInstant(started, settings.timezone()).minusDays(1);
  }

  public boolean hasEnded(LocalDate day) {
    return !day.isAfter(yesterday());
  }
}
