/**
 * Table declarations: their storage clauses, their metastore definitions, and the file format that
 * follows from those. Nothing here calls a metastore.
 */
package io.footfall.transforms.table;
