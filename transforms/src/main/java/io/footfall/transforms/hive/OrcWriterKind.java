package io.footfall.transforms.hive;

/** What writes the files of a warehouse's ORC tables. */
public enum OrcWriterKind {
  /** {@code orc-core}, directly from columnar blocks. */
  NATIVE,
  /** {@code HCatalogIO.write}, by way of {@link HCatalogWrite}. */
  HCATALOG
}
