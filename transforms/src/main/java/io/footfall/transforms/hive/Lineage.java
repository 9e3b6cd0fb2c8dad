package io.footfall.transforms.hive;

import java.util.NavigableSet;

/**
 * The inputs that a partition was computed from.
 *
 * @param inputs the digest of its input partitions and settings
 * @param complete whether its period had ended when the source was read
 * @param sources the encoded sources of its rows, as {@code docs/format.md} specifies them
 */
public record Lineage(String inputs, boolean complete, NavigableSet<String> sources) {}
