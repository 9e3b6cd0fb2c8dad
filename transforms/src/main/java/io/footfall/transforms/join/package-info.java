/**
 * Joins by key: a left join of rows with a lookup, and a full join of batches that their readers
 * have partitioned.
 */
package io.footfall.transforms.join;
