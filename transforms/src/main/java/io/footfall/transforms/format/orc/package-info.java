/** Reads and writes ORC files with {@code orc-core}, directly from and to columnar blocks. */
package io.footfall.transforms.format.orc;
