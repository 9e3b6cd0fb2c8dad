/**
 * The client of a Thrift or embedded Hive metastore, with retries, and the embedded one's Derby
 * database.
 */
package io.footfall.transforms.metastore;
