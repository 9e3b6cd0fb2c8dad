/**
 * Hive, Spark SQL and a Thrift metastore in child JVMs, and a warehouse built by legacy scripts.
 */
package io.footfall.testdata.hive;
