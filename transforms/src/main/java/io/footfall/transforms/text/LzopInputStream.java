package io.footfall.transforms.text;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lzo.LzoDecompressor;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import java.util.zip.ZipException;
import org.apache.commons.io.input.TeeInputStream;

/**
 * Reads the container that {@code lzop} writes, and tests every checksum in it. A file is one or
 * more members end to end, each a header and then blocks up to one of length 0. A truncated file
 * ends in {@link EOFException} and a damaged one in {@link ZipException}, as gzip's do.
 *
 * <p>The library's own codec refuses some levels, stops after the first member and misses damage.
 */
final class LzopInputStream extends InputStream {
  private static final byte[] MAGIC = {(byte) 0x89, 'L', 'Z', 'O', 0, '\r', '\n', 0x1a, '\n'};
  private static final int MIN_VERSION = 0x0940;
  private static final int MAX_BLOCK_BYTES = 64 << 20;

  private static final int ADLER_OF_DATA = 0x1;
  private static final int ADLER_OF_COMPRESSED = 0x2;
  private static final int EXTRA_FIELD = 0x40;
  private static final int CRC_OF_DATA = 0x100;
  private static final int CRC_OF_COMPRESSED = 0x200;
  private static final int MULTIPART = 0x400;
  private static final int FILTER = 0x800;
  private static final int CRC_OF_HEADER = 0x1000;

  private final DataInputStream in;
  private final LzoDecompressor decompressor = new LzoDecompressor();
  private boolean inMember;
  private int flags;
  private byte[] compressed = {};
  private byte[] block = {};
  private int position;
  private int limit;

  LzopInputStream(InputStream file) {
    in = new DataInputStream(new BufferedInputStream(file));
  }

  @Override
  public int read() throws IOException {
    return fill() ? block[position++] & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(block, position, into, offset, count);
    position += count;
    return count;
  }

  private boolean fill() throws IOException {
    while (position == limit) {
      if (!inMember && !readHeader()) {
        return false;
      }
      inMember = readBlock();
    }
    return true;
  }

  /** Returns false at the end of the file. */
  private boolean readHeader() throws IOException {
    byte[] magic = in.readNBytes(MAGIC.length);
    if (magic.length == 0) {
      return false;
    }
    require(Arrays.equals(magic, MAGIC), "an lzop header is missing");
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    DataInputStream header = new DataInputStream(new TeeInputStream(in, seen));
    require(header.readUnsignedShort() >= MIN_VERSION, "its lzop is older than 0.94");
    header.readInt(); // The versions of the library, and of the lzop that is needed.
    int method = header.readUnsignedByte();
    header.readByte(); // The level.
    flags = header.readInt();
    require(!has(FILTER | MULTIPART | EXTRA_FIELD), "it has a filter, parts or an extra field");
    header.readFully(new byte[3 * Integer.BYTES]); // The mode and the time.
    header.readFully(new byte[header.readUnsignedByte()]); // The name.
    Checksum kind = has(CRC_OF_HEADER) ? new CRC32() : new Adler32();
    check(kind, in.readInt(), seen.toByteArray(), seen.size());
    // These three are LZO1X at its levels, which one decompressor reads.
    require(method >= 1 && method <= 3, "its method is not LZO1X");
    return true;
  }

  /** Returns false at the end of a member. */
  private boolean readBlock() throws IOException {
    int length = in.readInt();
    if (length == 0) {
      return false;
    }
    int compressedLength = in.readInt();
    require(
        length <= MAX_BLOCK_BYTES && compressedLength > 0 && compressedLength <= length,
        "a block has an impossible length");
    int adler = has(ADLER_OF_DATA) ? in.readInt() : 0;
    int crc = has(CRC_OF_DATA) ? in.readInt() : 0;
    block = ByteArrays.ensureCapacity(block, length, 0);
    if (compressedLength == length) {
      in.readFully(block, 0, length);
    } else {
      decompress(compressedLength, length);
    }
    if (has(ADLER_OF_DATA)) {
      check(new Adler32(), adler, block, length);
    }
    if (has(CRC_OF_DATA)) {
      check(new CRC32(), crc, block, length);
    }
    position = 0;
    limit = length;
    return true;
  }

  private void decompress(int compressedLength, int length) throws IOException {
    int adler = has(ADLER_OF_COMPRESSED) ? in.readInt() : 0;
    int crc = has(CRC_OF_COMPRESSED) ? in.readInt() : 0;
    compressed = ByteArrays.ensureCapacity(compressed, compressedLength, 0);
    in.readFully(compressed, 0, compressedLength);
    if (has(ADLER_OF_COMPRESSED)) {
      check(new Adler32(), adler, compressed, compressedLength);
    }
    if (has(CRC_OF_COMPRESSED)) {
      check(new CRC32(), crc, compressed, compressedLength);
    }
    try {
      int decompressedLength =
          decompressor.decompress(compressed, 0, compressedLength, block, 0, length);
      require(decompressedLength == length, "a block is shorter than it says");
    } catch (MalformedInputException e) {
      throw new ZipException("a block can't be decompressed");
    }
  }

  private boolean has(int anyOf) {
    return (flags & anyOf) != 0;
  }

  private static void check(Checksum kind, int expected, byte[] bytes, int length)
      throws ZipException {
    kind.update(bytes, 0, length);
    require((int) kind.getValue() == expected, "a checksum is wrong");
  }

  private static void require(boolean holds, String otherwise) throws ZipException {
    if (!holds) {
      throw new ZipException(otherwise);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
