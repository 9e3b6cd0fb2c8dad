/** The sync job: a daily copy of a parent table, and of the child rows whose parent changed. */
package io.footfall.pipeline.sync;
