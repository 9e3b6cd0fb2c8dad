package io.footfall.transforms.text;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockCoder;
import io.footfall.transforms.block.Field;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Reads files of lines into blocks, each line with its file and number. Lines stay bytes. Blank
 * lines, line breaks of any kind and a byte-order mark are left out. {@link Lines} divides the
 * files among tasks.
 *
 * <pre>{@code
 * PCollection<Block> lines = pipeline.apply(ReadLines.of(TextFile.matching("file:/logs/*.gz"), 4));
 * }</pre>
 */
public final class ReadLines extends BoundedSource<Block> {
  private static final long serialVersionUID = 1;

  /** A longer line is truncated after one byte more than this, for the caller to reject. */
  public static final int LONGEST = 16 << 20;

  public static final Field FILE = Field.string("file", "The line's file");
  public static final Field NUMBER = Field.bigint("number", "Its number there, from 1");
  public static final Field LINE = Field.string("line", "The line, without its break");
  static final List<Field> FIELDS = List.of(FILE, NUMBER, LINE);

  private final List<Lines> tasks;

  private ReadLines(List<Lines> tasks) {
    this.tasks = tasks;
  }

  /** Reads {@code files} in about {@code slots} tasks. */
  public static PTransform<PBegin, PCollection<Block>> of(List<TextFile> files, int slots) {
    return Read.from(new ReadLines(Lines.planSplits(files, slots)));
  }

  /** A line's file and number. */
  public static String position(Block lines, int row) {
    return lines.text(FILE.name()).value(row) + ":" + lines.numbers(NUMBER.name()).value(row);
  }

  @Override
  public List<ReadLines> split(long desiredBytes, PipelineOptions options) {
    return tasks.isEmpty()
        ? List.of(this)
        : tasks.stream().map(task -> new ReadLines(List.of(task))).toList();
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return stripes().stream().mapToLong(stripe -> stripe.file().bytes() / stripe.readers()).sum();
  }

  private List<LineBlocks.FileStripe> stripes() {
    return tasks.stream().flatMap(task -> task.stripes().stream()).toList();
  }

  @Override
  public Coder<Block> getOutputCoder() {
    return BlockCoder.of();
  }

  @Override
  public BoundedReader<Block> createReader(PipelineOptions options) {
    LineBlocks blocks = new LineBlocks(stripes());
    return new BoundedReader<>() {
      private Block current = Block.ofSize(0);

      @Override
      public boolean start() throws IOException {
        return advance();
      }

      @Override
      public boolean advance() throws IOException {
        current = blocks.next();
        return current.size() > 0;
      }

      @Override
      public Block getCurrent() {
        return current;
      }

      @Override
      public BoundedSource<Block> getCurrentSource() {
        return ReadLines.this;
      }

      @Override
      public void close() throws IOException {
        blocks.close();
      }
    };
  }
}
