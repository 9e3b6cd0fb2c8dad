/**
 * Copies rows into a Hive table or a directory: column mapping, partition values and the
 * directory's commit.
 */
package io.footfall.transforms.copy;
