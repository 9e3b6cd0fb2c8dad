package io.footfall.transforms.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.airlift.compress.MalformedInputException;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/** Reads some files' lines, one block after another. */
final class LineBlocks implements Closeable {
  private static final int BYTES_PER_BLOCK = 4 << 20;
  private static final int LINES_PER_STRIPE = 8192;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  /**
   * One reader's stripes of a file. Stripes of lines are assigned round-robin, and each reader
   * skips the others', so that it knows every line's number, however the file is compressed.
   */
  record FileStripe(TextFile file, int readerIndex, int readers) implements Serializable {}

  private final Deque<FileStripe> stripes;
  private final Text line = new Text();
  private @Nullable LineReader open;
  private long number;

  LineBlocks(List<FileStripe> stripes) {
    this.stripes = new ArrayDeque<>(stripes);
  }

  /** An empty block when all have been read. */
  Block next() throws IOException {
    BlockBuilder block = new BlockBuilder(ReadLines.FIELDS);
    for (int remainingBytes = BYTES_PER_BLOCK; remainingBytes > 0 && !stripes.isEmpty(); ) {
      FileStripe stripe = stripes.getFirst();
      try {
        remainingBytes = read(stripe, block, remainingBytes);
      } catch (IOException | MalformedInputException e) {
        throw stripe.file.damaged(e);
      }
    }
    return block.build();
  }

  /** Returns the block's remaining capacity in bytes. */
  private int read(FileStripe stripe, BlockBuilder block, int remainingBytes) throws IOException {
    if (open == null) {
      open = new LineReader(stripe.file.open(0));
      number = 0;
    }
    byte[] name = stripe.file.name().getBytes(UTF_8);
    while (remainingBytes > 0) {
      boolean isAssigned = number++ / LINES_PER_STRIPE % stripe.readers == stripe.readerIndex;
      if (open.readLine(line, isAssigned ? ReadLines.LONGEST + 1 : 0) == 0) {
        close();
        stripes.removeFirst();
        break;
      }
      int start = number == 1 && startsWithMark() ? BYTE_ORDER_MARK.length : 0;
      if (!isBlank(start)) {
        block.text(0).addBytes(name);
        block.numbers(1).add(number);
        block.text(2).add(line.getBytes(), start, line.getLength() - start);
        remainingBytes -= line.getLength() + Long.BYTES;
      }
    }
    return remainingBytes;
  }

  private boolean startsWithMark() {
    int length = BYTE_ORDER_MARK.length;
    return line.getLength() >= length
        && Arrays.equals(line.getBytes(), 0, length, BYTE_ORDER_MARK, 0, length);
  }

  private boolean isBlank(int start) {
    for (int at = start; at < line.getLength(); at++) {
      if (line.getBytes()[at] != ' ' && line.getBytes()[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    if (open != null) {
      open.close();
      open = null;
    }
  }
}
