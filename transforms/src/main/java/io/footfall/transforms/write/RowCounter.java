package io.footfall.transforms.write;

/** The outcomes of a row in a step. */
public enum RowCounter implements Counter {
  READ,
  REJECTED,
  /** Belongs to a day that the run does not load. */
  SKIPPED,
  UNMATCHED,
  /** Is excluded by a stated rule, or duplicates another row. */
  DROPPED,
  /** Values, not rows: zero dates that became NULL. */
  ZERO_DATES,
  WRITTEN
}
