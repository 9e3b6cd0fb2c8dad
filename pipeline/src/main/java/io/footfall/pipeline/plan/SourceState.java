package io.footfall.pipeline.plan;

import java.time.LocalDate;
import java.util.NavigableSet;

/** What the planner knows of a job's source. */
public interface SourceState {

  /** The days that the source holds. Is called only if the plan depends on them. */
  NavigableSet<LocalDate> findDays();

  /**
   * How {@code day} differs from what was loaded. A source that can't tell cheaply reports none.
   */
  default DayChange compare(LocalDate day) {
    return DayChange.NONE;
  }

  /** Whether {@code day} can be read. A day that was never loaded waits until it can. */
  default boolean isAvailable(LocalDate day) {
    return true;
  }

  /**
   * Whether the source keeps each day's input apart, as in a directory. Then it holds only the days
   * that it lists, and {@link #compare} sees all late rows, so no lookback is needed.
   */
  default boolean isPartitionedByDay() {
    return false;
  }
}
