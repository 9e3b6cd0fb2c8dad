package io.footfall.benchmarks;

/** The bound that a ratio should keep. */
record Goal(boolean isLowerBound, double bound) {
  static Goal atLeast(double bound) {
    return new Goal(true, bound);
  }

  static Goal atMost(double bound) {
    return new Goal(false, bound);
  }

  String verdict(double ratio) {
    boolean met = isLowerBound ? ratio >= bound : ratio <= bound;
    return (isLowerBound ? "≥ " : "≤ ") + bound + (met ? ", met" : ", **missed**");
  }
}
