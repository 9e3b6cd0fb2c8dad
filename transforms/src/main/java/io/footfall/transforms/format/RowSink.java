package io.footfall.transforms.format;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Field;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects a reader's rows, into blocks of bounded size or into a single block. */
public final class RowSink {
  /** Small enough for a block's dictionaries to stay in a processor's cache. */
  public static final int ROWS_PER_BLOCK = 8192;

  public static final int BYTES_PER_BLOCK = 8 << 20;

  private final List<Field> fields;
  private final @Nullable Predicate<Block> consumer;
  private BlockBuilder builder;
  private long rows;
  private boolean shouldContinue = true;

  private RowSink(List<Field> fields, @Nullable Predicate<Block> consumer) {
    this.fields = fields;
    this.consumer = consumer;
    this.builder = new BlockBuilder(fields);
  }

  /** Keeps all rows, for {@link #take}. */
  public static RowSink whole(List<Field> fields) {
    return new RowSink(fields, null);
  }

  /** Passes each block to {@code consumer}, which returns whether to continue. */
  public static RowSink inBlocks(List<Field> fields, Predicate<Block> consumer) {
    return new RowSink(fields, consumer);
  }

  public List<Field> fields() {
    return fields;
  }

  /** Changes with each call of {@link #added}. */
  public BlockBuilder builder() {
    return builder;
  }

  /**
   * Registers {@code addedRowCount} complete rows in the builder, and returns whether to continue
   * reading.
   */
  public boolean added(int addedRowCount) {
    rows += addedRowCount;
    if (rows >= ROWS_PER_BLOCK || builder.bytes() >= BYTES_PER_BLOCK) {
      flush();
    }
    return shouldContinue;
  }

  public boolean flush() {
    if (consumer != null && shouldContinue && rows > 0) {
      shouldContinue = consumer.test(take());
    }
    return shouldContinue;
  }

  /** The number of buffered rows. */
  public long rows() {
    return rows;
  }

  public Block take() {
    Block block = Block.ofSize(Math.toIntExact(rows)).with(builder.build());
    builder = new BlockBuilder(fields);
    rows = 0;
    return block;
  }
}
