/**
 * Decides what a job has to do, as a pure function of the source state and the stored state.
 * Nothing here does I/O or knows a particular job.
 */
package io.footfall.pipeline.plan;
