package io.footfall.pipeline.plan;

import java.time.LocalDate;
import java.util.NavigableSet;
import java.util.Optional;

/** What the planner knows of the days in a job's raw and detail tables. */
public interface StoredDays {

  /** The state of one day. */
  enum Status {
    /** Not read since it ended, or its files are lost. */
    UNREAD,
    READ,
    /** Loaded by other programs. It is never due. */
    INHERITED,
    /** Loaded under other settings, so any run reloads it before counting it with other days. */
    INCOMPATIBLE
  }

  /** The days that Footfall has loaded. */
  NavigableSet<LocalDate> getLoadedDays();

  Status getStatus(LocalDate day);

  /** Whether the detail of {@code day} does not reflect its stored raw rows. */
  default boolean isDetailStale(LocalDate day) {
    return false;
  }

  /** The days that {@code step} can start from, when the steps before it are not requested. */
  default NavigableSet<LocalDate> getInputDays(Step step) {
    return getLoadedDays();
  }

  /** The day after the last one that other programs loaded, if the job continues their tables. */
  default Optional<LocalDate> findTakeoverDay() {
    return Optional.empty();
  }
}
