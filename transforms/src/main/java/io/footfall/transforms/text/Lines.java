package io.footfall.transforms.text;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.task.Spread;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The lines that one task reads. Small files share a task and a block, and a file with most of the
 * bytes is shared among tasks.
 *
 * <pre>{@code
 * Lines.planSplits(files, 4).getFirst().forEachBlock(block -> parse(block));
 * }</pre>
 */
public final class Lines implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each reader of a file scans all of it, so more would gain little. */
  private static final int MAX_READERS = 8;

  private static final long MIN_BYTES_PER_TASK = 1 << 20;

  private final List<LineBlocks.FileStripe> stripes = new ArrayList<>();

  private Lines() {}

  /** Divides {@code files} among about {@code slots} tasks. */
  public static List<Lines> planSplits(List<TextFile> files, int slots) {
    Arguments.checkNoNulls("files", files);
    Arguments.checkPositive("slots", slots);
    long bytesPerTask =
        Math.max(MIN_BYTES_PER_TASK, files.stream().mapToLong(TextFile::bytes).sum() / slots + 1);
    List<Lines> tasks = new ArrayList<>();
    long remainingBytes = 0;
    for (TextFile file : files) {
      int readers = Math.min(MAX_READERS, Spread.tasksFor(file.bytes(), bytesPerTask));
      for (int readerIndex = 0; readerIndex < readers; readerIndex++) {
        if (remainingBytes <= 0 || readers > 1) {
          tasks.add(new Lines());
          remainingBytes = bytesPerTask;
        }
        tasks.getLast().stripes.add(new LineBlocks.FileStripe(file, readerIndex, readers));
        remainingBytes -= file.bytes();
      }
    }
    return tasks;
  }

  /** Gives blocks as {@link ReadLines} does. */
  public void forEachBlock(Consumer<Block> action) throws IOException {
    try (LineBlocks blocks = new LineBlocks(stripes)) {
      for (Block block = blocks.next(); block.size() > 0; block = blocks.next()) {
        action.accept(block);
      }
    }
  }

  List<LineBlocks.FileStripe> stripes() {
    return stripes;
  }
}
