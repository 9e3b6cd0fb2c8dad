/**
 * Reads and writes Parquet files with {@code parquet-mr}, in the encodings that Hive and Spark use.
 */
package io.footfall.transforms.format.parquet;
