/** Plans and executes any job, batch by batch, and reports its status. */
package io.footfall.pipeline.execution;
