package io.footfall.transforms.row;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.failure.Arguments;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Unpacks blocks into rows.
 *
 * <pre>{@code
 * PCollection<Row> rows = blocks.apply(ToRows.of(RowConverter.of(schema)));
 * }</pre>
 */
public final class ToRows extends PTransform<PCollection<Block>, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  /** SparkRunner holds all outputs of one element on the heap, so large blocks are split first. */
  private static final int ROWS_PER_ELEMENT = 4096;

  private final RowConverter converter;

  private ToRows(RowConverter converter) {
    this.converter = converter;
  }

  public static ToRows of(RowConverter converter) {
    return new ToRows(Arguments.checkNotNull("converter", converter));
  }

  @Override
  public PCollection<Row> expand(PCollection<Block> blocks) {
    return blocks
        .apply(
            "Split blocks", FlatMapElements.into(TypeDescriptor.of(Block.class)).via(ToRows::split))
        .apply("Convert", FlatMapElements.into(TypeDescriptors.rows()).via(converter::toRows))
        .setRowSchema(converter.getSchema());
  }

  private static List<Block> split(Block block) {
    return IntStream.iterate(0, start -> start < block.size(), start -> start + ROWS_PER_ELEMENT)
        .mapToObj(start ->
            block.select(
                IntStream.range(start, Math.min(block.size(), start + ROWS_PER_ELEMENT)).toArray()))
        .toList();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("fields", converter.getSchema().getFieldNames().toString()));
  }
}
