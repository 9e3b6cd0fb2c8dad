/** Reads and encodes lines and delimited text, plain or compressed. */
package io.footfall.transforms.text;
