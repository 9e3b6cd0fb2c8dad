/** The same jobs in Spark SQL, Hive and DuckDB, and minimal baselines for start-up times. */
package io.footfall.benchmarks.peers;
