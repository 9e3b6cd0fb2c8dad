package io.footfall.transforms.text;

import io.airlift.compress.MalformedInputException;
import io.footfall.transforms.block.Bytes;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** Splits {@link Delimited} text into records and fields, which keep their escapes and quotes. */
final class Records implements Closeable {
  static final int MAX_RECORD_BYTES = 64 << 20;

  private final TextFile file;
  private final Delimited format;
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final Bytes record = new Bytes();
  private final IntArrayList ends = new IntArrayList();
  private int position;
  private int limit;
  private long offsetOfBuffer;
  private long line;
  private long nextLine = 1;

  Records(TextFile file, long offset, Delimited format) throws IOException {
    this.file = file;
    this.format = format;
    this.offsetOfBuffer = offset;
    try {
      in = file.open(offset);
    } catch (IOException | MalformedInputException e) {
      throw file.damaged(e);
    }
    if (offset == 0
        && peek() == 0xef
        && limit >= 3
        && buffer[1] == (byte) 0xbb
        && buffer[2] == (byte) 0xbf) {
      position = 3; // A byte-order mark.
    }
  }

  /** Where the next record starts. */
  long offset() {
    return offsetOfBuffer + position;
  }

  boolean next() throws IOException {
    if (peek() < 0) {
      return false;
    }
    record.size(0);
    ends.clear();
    line = nextLine++;
    boolean quoted = false;
    for (int b; (b = peek()) >= 0; ) {
      position++;
      if (!quoted && (b == '\n' || b == '\r')) {
        position += b == '\r' && peek() == '\n' ? 1 : 0;
        break;
      } else if (!quoted && (byte) b == format.separator()) {
        ends.add(record.size());
        continue;
      }
      if (b == format.quote()) {
        // A quote counts in a field that starts with one. A doubled one closes and opens again.
        int start = start(ends.size());
        quoted = !quoted && (start == record.size() || record.elements()[start] == b);
      } else if (b == format.escape() && isEscapable(peek())) {
        record.add((byte) b);
        b = buffer[position++];
      }
      nextLine += b == '\n' ? 1 : 0;
      record.add((byte) b);
      if (record.size() > MAX_RECORD_BYTES) {
        throw malformed("is longer than " + (MAX_RECORD_BYTES >> 20) + " MB");
      }
    }
    if (quoted) {
      throw malformed("has a quote that is never closed");
    }
    ends.add(record.size());
    return true;
  }

  private boolean isEscapable(int b) {
    return b >= 0 && (format.dialect() == Delimited.Dialect.SQOOP || (b != '\n' && b != '\r'));
  }

  int fields() {
    return ends.size();
  }

  byte[] bytes() {
    return record.elements();
  }

  int start(int field) {
    return field == 0 ? 0 : ends.getInt(field - 1);
  }

  int end(int field) {
    return ends.getInt(field);
  }

  FootfallException malformed(String why) {
    return ErrorCode.MALFORMED_RECORD.toException(
        "%s, line %d, %s. Correct the line, or the flags or table that describe the file.",
        file.name(), line, why);
  }

  private int peek() throws IOException {
    if (position == limit) {
      offsetOfBuffer += limit;
      position = 0;
      try {
        limit = in.readNBytes(buffer, 0, buffer.length);
      } catch (IOException | MalformedInputException e) {
        throw file.damaged(e);
      }
    }
    return position < limit ? buffer[position] & 0xff : -1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
