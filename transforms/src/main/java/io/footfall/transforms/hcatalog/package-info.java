/**
 * Beam's {@code HCatalogIO} over columnar blocks, and the intermediate ORC files of tables that
 * have no native format. Staging tables and commits belong to the {@code hive} package.
 */
package io.footfall.transforms.hcatalog;
