/**
 * The one conversion between Beam's rows and columnar blocks, which every transform that takes or
 * returns a {@code PCollection<Row>} uses.
 */
package io.footfall.transforms.row;
