/**
 * The job model. A job declares its source, its tables and its pipeline; the shared planner and
 * executor do the rest.
 */
package io.footfall.pipeline.job;
