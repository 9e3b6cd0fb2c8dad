/** Compares the rows of several sources as multisets. */
package io.footfall.transforms.compare;
