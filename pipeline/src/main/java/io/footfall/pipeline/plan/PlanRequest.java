package io.footfall.pipeline.plan;

import java.time.LocalDate;
import java.util.Set;

/**
 * What a command asks of a job.
 *
 * @param yesterday the last day that had ended when the command started
 * @param lookbackDays how many of the last days are due again, for late rows
 */
public record PlanRequest(
    Days days, Set<Step> steps, LocalDate yesterday, int lookbackDays, DataLossPolicy lossPolicy) {}
