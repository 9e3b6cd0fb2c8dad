package io.footfall.transforms.block;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;

/**
 * A reusable, growable buffer. {@code ByteArrayOutputStream} locks for each byte, and hides its
 * array.
 */
public final class Bytes {
  private byte[] elements = new byte[64];
  private int size;

  public byte[] elements() {
    return elements;
  }

  public int size() {
    return size;
  }

  /** Truncates the buffer, or extends it for writes through {@link #elements}. */
  public void size(int bytes) {
    elements = ByteArrays.grow(elements, bytes, size);
    size = bytes;
  }

  public void add(byte value) {
    if (size == elements.length) {
      elements = ByteArrays.grow(elements, size + 1);
    }
    elements[size++] = value;
  }

  public void add(byte[] values, int start, int length) {
    size(size + length);
    System.arraycopy(values, start, elements, size - length, length);
  }

  public boolean holds(byte[] other) {
    return Arrays.equals(elements, 0, size, other, 0, other.length);
  }
}
