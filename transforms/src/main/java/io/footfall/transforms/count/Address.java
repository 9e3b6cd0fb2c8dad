package io.footfall.transforms.count;

/**
 * The destination of a block in a shuffle: a frame, and one of its buckets or parts.
 *
 * @param frame its index in the plan
 */
record Address(int frame, int index) {

  /**
   * Spark partitions keys by a plain hash of their bytes, so consecutive indexes land in different
   * tasks.
   */
  long key() {
    return (long) frame << 32 | index;
  }

  static Address of(long key) {
    return new Address((int) (key >> 32), (int) key);
  }
}
