/**
 * A command's access to the warehouse: the lock, recovery after killed runs, one transaction per
 * batch, and the metrics of its summary.
 */
package io.footfall.pipeline.session;
