package io.footfall.pipeline.plan;

import io.footfall.transforms.aggregate.StoredCounts;
import java.util.List;

/**
 * The planner's input. Its parts are read-only, and give the same answers throughout planning.
 *
 * @param detailStep the step that writes the detail: enrich, or extract in a job without that step
 */
public record JobState(
    SourceState source, StoredDays days, List<? extends StoredCounts> counts, Step detailStep) {}
