package io.footfall.runners.cli;

import io.footfall.pipeline.session.JobMetrics;
import io.footfall.transforms.compare.SampleDifferences;
import io.footfall.transforms.write.RowCounter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a command did. This is the shape of {@code --json}, which monitoring relies on: fields may
 * be added, but none is renamed or removed without a new {@link #format}.
 *
 * @param status {@code ok}, {@code planned}, {@code fault}, {@code usage}, {@code refused}, {@code
 *     service} or {@code locked}
 * @param run the name in this run's partition metadata, if it got as far as the warehouse
 * @param log the file with the libraries' logs, where a failure left one
 */
public record Summary(
    int format,
    String status,
    int exitCode,
    @Nullable String run,
    String startedAt,
    double seconds,
    List<JobSummary> jobs,
    List<String> warnings,
    @Nullable String error,
    @Nullable String log) {

  public static final int FORMAT = 1;

  /**
   * One job's part.
   *
   * @param plan for each step, its days or periods
   * @param differences what {@code verify} found
   * @param error why this job failed, if it did
   */
  public record JobSummary(
      String job,
      Map<String, List<String>> plan,
      List<Step> steps,
      List<SampleDifferences.Difference> differences,
      @Nullable String error) {}

  /** A step that was done in the same pass as the one before it has no time of its own. */
  public record Step(
      String name,
      double seconds,
      long read,
      long rejected,
      long skipped,
      long unmatched,
      long dropped,
      long zeroDates,
      long written) {}

  static List<Step> listSteps(JobMetrics metrics) {
    List<Step> steps = new ArrayList<>();
    metrics
        .steps()
        .forEach((name, step) ->
            steps.add(
                new Step(
                    name,
                    seconds(step.duration()),
                    step.get(RowCounter.READ),
                    step.get(RowCounter.REJECTED),
                    step.get(RowCounter.SKIPPED),
                    step.get(RowCounter.UNMATCHED),
                    step.get(RowCounter.DROPPED),
                    step.get(RowCounter.ZERO_DATES),
                    step.get(RowCounter.WRITTEN))));
    return steps;
  }

  public static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }
}
