/**
 * Reads and writes JDBC and Hive tables as {@code PCollection<Row>}. Each write commits inside its
 * pipeline. Only the Hive transforms need Hadoop.
 */
package io.footfall.transforms.io;
