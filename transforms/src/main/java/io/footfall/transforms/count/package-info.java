/**
 * Exact distinct counts for several time grains and grouping sets in one pass. {@link
 * io.footfall.transforms.count.CountDistinct} is the entry point.
 */
package io.footfall.transforms.count;
