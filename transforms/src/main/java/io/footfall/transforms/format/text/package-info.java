/** Reads and writes delimited text files, optionally compressed. */
package io.footfall.transforms.format.text;
