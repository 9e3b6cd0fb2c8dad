package io.footfall.testdata.reference;

/** The policy for a visit that has no text row. */
public enum Unmatched {
  KEEP,
  DROP
}
