package io.footfall.pipeline.plan;

import java.util.List;

/**
 * How far a job is, from the first day that Footfall loaded to yesterday, as spans of days.
 *
 * @param missing not read since they ended
 * @param stale read, but a later layer does not reflect that
 * @param stalePeriods the longer periods of which that is true
 */
public record JobProgress(
    List<String> done, List<String> missing, List<String> stale, List<String> stalePeriods) {

  public boolean isUpToDate() {
    return !done.isEmpty() && missing.isEmpty() && stale.isEmpty() && stalePeriods.isEmpty();
  }
}
