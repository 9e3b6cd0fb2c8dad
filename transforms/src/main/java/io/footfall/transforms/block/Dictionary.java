package io.footfall.transforms.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.Serializable;
import java.util.Arrays;

/** Distinct byte strings, stored contiguously. A string's code is its index. */
public final class Dictionary implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private final byte[] bytes;
  private final int[] offsets;
  private final int size;

  Dictionary(byte[] bytes, int[] offsets, int size) {
    this.bytes = bytes;
    this.offsets = offsets;
    this.size = size;
  }

  public int size() {
    return size;
  }

  /** The array that {@link #start} points into. */
  public byte[] bytes() {
    return bytes;
  }

  public int start(int code) {
    return offsets[code];
  }

  public int length(int code) {
    return offsets[code + 1] - offsets[code];
  }

  public String string(int code) {
    return new String(bytes, start(code), length(code), UTF_8);
  }

  public byte[] copy(int code) {
    return Arrays.copyOfRange(bytes, offsets[code], offsets[code + 1]);
  }

  /** A string's code, or that of NULL if it is not here. */
  int find(byte[] value) {
    for (int code = 0; code < size; code++) {
      if (Arrays.equals(bytes, offsets[code], offsets[code + 1], value, 0, value.length)) {
        return code;
      }
    }
    return TextColumn.NULL;
  }

  /** These strings, then one that is not among them. */
  Dictionary plus(byte[] value) {
    int end = offsets[size];
    byte[] moreBytes = Arrays.copyOf(bytes, end + value.length);
    System.arraycopy(value, 0, moreBytes, end, value.length);
    int[] moreOffsets = Arrays.copyOf(offsets, size + 2);
    moreOffsets[size + 1] = moreBytes.length;
    return new Dictionary(moreBytes, moreOffsets, size + 1);
  }

  int hash(int code) {
    return (int) HASHER.hashBytesToLong(bytes, start(code), length(code));
  }

  /** Gives each byte string a code. The hash only finds candidates: bytes decide equality. */
  static final class Builder {
    private byte[] bytes;
    private int[] offsets;
    private int size;

    /** Open addressing. A slot holds a hash above a code plus one, or 0 when free. */
    private long[] slots;

    /** {@code strings} and {@code length} are the initial capacities, in strings and bytes. */
    Builder(int strings, int length) {
      bytes = new byte[length];
      slots = new long[HashCommon.arraySize(strings + 1, 0.5f)];
      offsets = new int[slots.length / 2 + 1];
    }

    int codeOf(byte[] value, int start, int length) {
      // Buckets are chosen by the low half of the hash, so slots use the high half.
      int hash = (int) (HASHER.hashBytesToLong(value, start, length) >>> 32);
      int mask = slots.length - 1;
      int at = hash & mask;
      for (long slot; (slot = slots[at]) != 0; at = (at + 1) & mask) {
        int code = (int) slot - 1;
        if ((int) (slot >>> 32) == hash
            && Arrays.equals(
                bytes, offsets[code], offsets[code + 1], value, start, start + length)) {
          return code;
        }
      }
      append(value, start, length);
      slots[at] = (long) hash << 32 | size;
      if (size * 2 == slots.length) {
        grow();
      }
      return size - 1;
    }

    /** The codes here of all of another dictionary's strings. */
    int[] codesOf(Dictionary other) {
      int[] codes = new int[other.size];
      for (int code = 0; code < codes.length; code++) {
        codes[code] = codeOf(other.bytes, other.start(code), other.length(code));
      }
      return codes;
    }

    private void append(byte[] value, int start, int length) {
      int end = offsets[size];
      bytes = ByteArrays.grow(bytes, Math.addExact(end, length), end);
      System.arraycopy(value, start, bytes, end, length);
      offsets[++size] = end + length;
    }

    private void grow() {
      long[] old = slots;
      slots = new long[old.length * (old.length < 1 << 16 ? 4 : 2)];
      offsets = Arrays.copyOf(offsets, slots.length / 2 + 1);
      int mask = slots.length - 1;
      for (long slot : old) {
        if (slot != 0) {
          int at = (int) (slot >>> 32) & mask;
          while (slots[at] != 0) {
            at = (at + 1) & mask;
          }
          slots[at] = slot;
        }
      }
    }

    int length() {
      return offsets[size];
    }

    Dictionary build() {
      return new Dictionary(bytes, offsets, size);
    }
  }
}
