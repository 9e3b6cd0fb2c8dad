/** Runs Footfall in child processes, such as under {@code spark-submit}. */
package io.footfall.testdata.cluster;
