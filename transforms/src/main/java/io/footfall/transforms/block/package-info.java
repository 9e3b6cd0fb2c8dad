/**
 * Columnar batches of rows: the element type of the transforms, with their builders, coder and
 * in-memory operations.
 */
package io.footfall.transforms.block;
