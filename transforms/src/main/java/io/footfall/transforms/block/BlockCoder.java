package io.footfall.transforms.block;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.BitSet;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.CoderProvider;
import org.apache.beam.sdk.coders.CoderProviders;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * Encodes a block for a shuffle. Strings that no row uses are omitted, and numbers take only the
 * bytes that their range needs: none in a constant column. The encoding is never persisted.
 */
public final class BlockCoder extends AtomicCoder<Block> {
  private static final long serialVersionUID = 1;
  private static final BlockCoder INSTANCE = new BlockCoder();

  public static BlockCoder of() {
    return INSTANCE;
  }

  /** Called by Beam, for {@code @DefaultCoder}. */
  public static CoderProvider getCoderProvider() {
    return CoderProviders.forCoder(TypeDescriptor.of(Block.class), INSTANCE);
  }

  @Override
  public void encode(Block block, OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    out.writeInt(block.size());
    out.writeInt(block.names().size());
    for (String name : block.names()) {
      out.writeUTF(name);
      out.writeBoolean(block.column(name) instanceof TextColumn);
      switch (block.column(name)) {
        case TextColumn text -> writeText(text, out);
        case NumberColumn numbers -> {
          byte[] nulls = numbers.nulls().toByteArray();
          out.writeInt(nulls.length);
          out.write(nulls);
          writeNumbers(numbers.values(), out);
        }
      }
    }
  }

  @Override
  public Block decode(InputStream stream) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    int rows = in.readInt();
    Block block = Block.ofSize(rows);
    for (int columns = in.readInt(); columns > 0; columns--) {
      String name = in.readUTF();
      if (in.readBoolean()) {
        block = block.with(name, readText(rows, in));
      } else {
        BitSet nulls = BitSet.valueOf(readBytes(in.readInt(), in));
        block = block.with(name, new NumberColumn(readNumbers(rows, in), nulls));
      }
    }
    return block;
  }

  private static void writeText(TextColumn column, DataOutputStream out) throws IOException {
    Dictionary dictionary = column.dictionary();
    IntArrayList used = new IntArrayList();
    int[] codes = renumber(column, used);
    int[] lengths = new int[used.size()];
    int total = 0;
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = dictionary.length(used.getInt(i));
      total += lengths[i];
    }
    byte[] bytes = new byte[total];
    for (int i = 0, at = 0; i < lengths.length; at += lengths[i++]) {
      System.arraycopy(dictionary.bytes(), dictionary.start(used.getInt(i)), bytes, at, lengths[i]);
    }
    out.writeInt(lengths.length);
    writeInts(lengths, out);
    out.write(bytes);
    writeInts(codes, out);
  }

  /** Codes the rows from 1 in order of appearance, with 0 for NULL, and lists the old codes. */
  private static int[] renumber(TextColumn column, IntArrayList used) {
    int[] codes = column.codes();
    int[] renumbered = new int[codes.length];
    // A few rows selected from a large block must not pay for the size of its dictionary.
    boolean sparse = column.dictionary().size() > 64L * codes.length;
    int[] table = new int[sparse ? 0 : column.dictionary().size()];
    Int2IntOpenHashMap map = new Int2IntOpenHashMap();
    for (int row = 0; row < codes.length; row++) {
      int code = codes[row];
      if (code != TextColumn.NULL) {
        renumbered[row] = sparse ? map.get(code) : table[code];
        if (renumbered[row] == 0) {
          used.add(code);
          renumbered[row] = used.size();
          if (sparse) {
            map.put(code, used.size());
          } else {
            table[code] = used.size();
          }
        }
      }
    }
    return renumbered;
  }

  private static TextColumn readText(int rows, DataInputStream in) throws IOException {
    int size = in.readInt();
    int[] lengths = readInts(size, in);
    int[] offsets = new int[size + 1];
    for (int code = 0; code < size; code++) {
      offsets[code + 1] = offsets[code] + lengths[code];
    }
    Dictionary dictionary = new Dictionary(readBytes(offsets[size], in), offsets, size);
    int[] codes = readInts(rows, in);
    for (int row = 0; row < rows; row++) {
      codes[row]--;
    }
    return new TextColumn(dictionary, codes);
  }

  /** Writes each number's offset from the minimum, as its low and high halves. */
  private static void writeNumbers(long[] values, DataOutputStream out) throws IOException {
    long minimum = Long.MAX_VALUE;
    for (long value : values) {
      minimum = Math.min(minimum, value);
    }
    out.writeLong(minimum);
    int[] half = new int[values.length];
    for (int shift = 0; shift < Long.SIZE; shift += Integer.SIZE) {
      for (int i = 0; i < half.length; i++) {
        half[i] = (int) ((values[i] - minimum) >>> shift);
      }
      writeInts(half, out);
    }
  }

  private static long[] readNumbers(int count, DataInputStream in) throws IOException {
    long minimum = in.readLong();
    int[] low = readInts(count, in);
    int[] high = readInts(count, in);
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = minimum + ((long) high[i] << Integer.SIZE | Integer.toUnsignedLong(low[i]));
    }
    return values;
  }

  /** Writes all first bytes, then all second bytes, for as long as any value has bits left. */
  private static void writeInts(int[] values, DataOutputStream out) throws IOException {
    int bits = 0;
    for (int value : values) {
      bits |= value;
    }
    int width = Integer.BYTES - Integer.numberOfLeadingZeros(bits) / Byte.SIZE;
    out.writeByte(width);
    byte[] plane = new byte[width == 0 ? 0 : values.length];
    for (int shift = 0; shift < width * Byte.SIZE; shift += Byte.SIZE) {
      for (int i = 0; i < plane.length; i++) {
        plane[i] = (byte) (values[i] >>> shift);
      }
      out.write(plane);
    }
  }

  private static int[] readInts(int count, DataInputStream in) throws IOException {
    int width = in.readByte();
    int[] values = new int[count];
    for (int shift = 0; shift < width * Byte.SIZE; shift += Byte.SIZE) {
      byte[] plane = readBytes(count, in);
      for (int i = 0; i < count; i++) {
        values[i] |= (plane[i] & 0xff) << shift;
      }
    }
    return values;
  }

  private static byte[] readBytes(int count, DataInputStream in) throws IOException {
    byte[] bytes = new byte[count];
    in.readFully(bytes);
    return bytes;
  }
}
