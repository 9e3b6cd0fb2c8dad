/**
 * The interface of a file format, and the files and splits that it reads. Formats do not depend on
 * a metastore.
 */
package io.footfall.transforms.format;
