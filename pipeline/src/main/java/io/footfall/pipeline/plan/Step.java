package io.footfall.pipeline.plan;

import java.util.Locale;

/** The steps of a job, in order. */
public enum Step {
  EXTRACT,
  ENRICH,
  AGGREGATE,
  EXPORT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
