package io.footfall.pipeline.job;

import static java.util.stream.Collectors.toMap;

import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.WarehouseSession;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A job as the settings configure it, before anything is opened. */
public interface JobFactory {

  String name();

  /** The job's steps, each with its name in plans and summaries. */
  default NavigableMap<Step, String> stepNames() {
    return nameSteps(Step.EXTRACT, Step.AGGREGATE, Step.EXPORT);
  }

  /** The steps that the command asks for. */
  default Set<Step> requestedSteps() {
    return stepNames().keySet();
  }

  /**
   * Opens the job's tables, and refuses those that don't fit.
   *
   * @param readsSource false if the command must work while the source is unreachable
   */
  JobDefinition open(WarehouseSession session, boolean readsSource) throws IOException;

  /** Gives {@code steps} their default names. */
  static NavigableMap<Step, String> nameSteps(Step... steps) {
    return new TreeMap<>(Stream.of(steps).collect(toMap(step -> step, Step::toString)));
  }
}
