package io.footfall.benchmarks;

/** The timing of a run and the digest of its output. */
record Outcome(Timing timing, Digest results) {}
