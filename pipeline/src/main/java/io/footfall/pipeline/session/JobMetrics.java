package io.footfall.pipeline.session;

import io.footfall.transforms.compare.SampleDifferences;
import io.footfall.transforms.write.RowCounter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IORunnable;

/**
 * The row counts and duration of each step of a job. They accumulate, so a failure can report them.
 */
public final class JobMetrics {

  /** The totals of one step. */
  public static final class StepMetrics {
    private final Map<RowCounter, Long> rows = new EnumMap<>(RowCounter.class);
    private Duration duration = Duration.ZERO;

    public Duration duration() {
      return duration;
    }

    public long get(RowCounter counter) {
      return rows.getOrDefault(counter, 0L);
    }
  }

  private final Map<String, StepMetrics> steps = new LinkedHashMap<>();
  private final List<SampleDifferences.Difference> differences = new ArrayList<>();

  /** Fails a step that has lost or gained rows. */
  public static void verifyRowCount(String step, long expected, long actual) {
    if (expected != actual) {
      throw new IllegalStateException(
          "The step %s had %d input rows, but accounts for %d".formatted(step, expected, actual));
    }
  }

  /** Steps are listed in the order of their first use. */
  public void add(String step, RowCounter counter, long rows) {
    getStep(step).rows.merge(counter, rows, Long::sum);
  }

  public void addDuration(String step, Duration duration) {
    StepMetrics metrics = getStep(step);
    metrics.duration = metrics.duration.plus(duration);
  }

  /** Adds the duration of {@code work} to {@code step}, also if it fails. */
  public void time(String step, IORunnable work) throws IOException {
    addDuration(step, Duration.ZERO);
    long start = System.nanoTime();
    try {
      work.run();
    } finally {
      addDuration(step, Duration.ofNanos(System.nanoTime() - start));
    }
  }

  public void addDifference(SampleDifferences.Difference difference) {
    differences.add(difference);
  }

  public List<SampleDifferences.Difference> differences() {
    return List.copyOf(differences);
  }

  public Map<String, StepMetrics> steps() {
    return Collections.unmodifiableMap(steps);
  }

  private StepMetrics getStep(String step) {
    return steps.computeIfAbsent(step, _ -> new StepMetrics());
  }
}
