/**
 * Writes rows to a database, all or nothing. {@link io.footfall.transforms.export.Export} stages
 * rows with JdbcIO and applies them to result tables or a star schema in one transaction. {@link
 * io.footfall.transforms.export.ExportRows} copies files into any table.
 */
package io.footfall.transforms.export;
