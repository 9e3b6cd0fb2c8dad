/**
 * The dashboard. One query class for each job reads the exported tables into a {@code Section}, and
 * {@link io.footfall.pipeline.report.Dashboard} writes all sections as one HTML file.
 */
package io.footfall.pipeline.report;
