/** Sqoop's import and export, between a database and Hive tables or directories. */
package io.footfall.pipeline.transfer;
