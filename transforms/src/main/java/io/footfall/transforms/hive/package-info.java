/**
 * Hive tables in a warehouse: opening them, planning and reading scans, and the commit protocol for
 * their partitions. {@link io.footfall.transforms.hive.Warehouse} is the entry point.
 */
package io.footfall.transforms.hive;
