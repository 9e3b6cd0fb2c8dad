/** Runs pipelines on DirectRunner or SparkRunner. No other package knows a runner. */
package io.footfall.runners.engine;
