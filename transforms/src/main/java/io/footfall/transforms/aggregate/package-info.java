/**
 * Pipeline stages that compute result tables from a Hive table of daily detail, and export them.
 * The caller supplies a result layout and its target tables.
 */
package io.footfall.transforms.aggregate;
