/**
 * Reads database tables into blocks. Every read is a {@link io.footfall.transforms.read.ScanQuery}
 * with one decoder. {@link io.footfall.transforms.read.ReadTables} runs many bounded ones through
 * JdbcIO, and {@link io.footfall.transforms.read.JdbcScan} streams one of any size from a snapshot.
 */
package io.footfall.transforms.read;
