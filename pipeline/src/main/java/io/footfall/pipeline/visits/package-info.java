/**
 * The visits job: chat tables to ODS and DWD, then distinct visitors, sessions and IP addresses in
 * DWS and the target database.
 */
package io.footfall.pipeline.visits;
