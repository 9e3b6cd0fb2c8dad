package io.footfall.transforms.row;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.BlockCoder;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.Arguments;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.commons.lang3.Validate;

/**
 * Packs the elements of a collection with a schema into blocks of a bounded size.
 *
 * <pre>{@code
 * PCollection<Block> blocks = rows.apply(ToBlocks.of(RowConverter.of(rows.getSchema())));
 * }</pre>
 */
public final class ToBlocks extends PTransform<PCollection<?>, PCollection<Block>> {
  private static final long serialVersionUID = 1;
  private static final int MAX_ROWS = 65_536;
  private static final int MAX_BYTES = 8 << 20;

  private final RowConverter converter;
  private final List<DerivedColumn> derivedColumns;

  private record DerivedColumn(String name, SerializableFunction<Row, Long> function)
      implements Serializable {}

  private ToBlocks(RowConverter converter, List<DerivedColumn> derivedColumns) {
    this.converter = converter;
    this.derivedColumns = derivedColumns;
    Arguments.checkDistinct("The list of columns", Field.names(getColumns()));
  }

  /** Converts the fields that {@code converter} has. The input may have more. */
  public static ToBlocks of(RowConverter converter) {
    return new ToBlocks(Arguments.checkNotNull("converter", converter), List.of());
  }

  /** Adds an integer column, which {@code function} computes from each input row. */
  public ToBlocks withDerivedColumn(String name, SerializableFunction<Row, Long> function) {
    DerivedColumn column =
        new DerivedColumn(
            Arguments.checkNotBlank("name", name), Arguments.checkNotNull("function", function));
    return new ToBlocks(
        converter, Stream.concat(derivedColumns.stream(), Stream.of(column)).toList());
  }

  @Override
  public PCollection<Block> expand(PCollection<?> input) {
    return pack(input);
  }

  private <T> PCollection<Block> pack(PCollection<T> input) {
    Schema schema = Schemas.checkBatchInput("input", input);
    List<String> names = converter.getSchema().getFieldNames();
    Schema selected = Schemas.select(schema, "converter", names);
    Validate.isTrue(
        selected.assignableToIgnoreNullable(converter.getSchema()),
        "converter has the schema %s, but the input has %s",
        converter.getSchema(),
        selected);
    int[] fieldIndexes = names.stream().mapToInt(schema::indexOf).toArray();
    return input
        .apply(ParDo.of(new PackFn<>(this, input.getToRowFunction(), fieldIndexes)))
        .setCoder(BlockCoder.of());
  }

  private List<Field> getColumns() {
    return Stream.concat(
            converter.getColumns().stream(),
            derivedColumns.stream().map(column -> Field.bigint(column.name(), "")))
        .toList();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("columns", Field.names(getColumns()).toString()));
  }

  private static final class PackFn<T> extends DoFn<T, Block> {
    private static final long serialVersionUID = 1;

    private final RowConverter converter;
    private final List<DerivedColumn> derivedColumns;
    private final List<Field> columns;
    private final SerializableFunction<T, Row> toRow;
    private final int[] fieldIndexes;
    private transient BlockBuilder builder;
    private transient int rowCount;

    PackFn(ToBlocks transform, SerializableFunction<T, Row> toRow, int[] fieldIndexes) {
      this.converter = transform.converter;
      this.derivedColumns = transform.derivedColumns;
      this.columns = transform.getColumns();
      this.toRow = toRow;
      this.fieldIndexes = fieldIndexes;
      this.builder = new BlockBuilder(columns);
    }

    @StartBundle
    public void startBlock() {
      builder = new BlockBuilder(columns);
      rowCount = 0;
    }

    @ProcessElement
    public void addRow(ProcessContext context) {
      Row row = toRow.apply(context.element());
      for (int index = 0; index < fieldIndexes.length; index++) {
        converter.append(index, row.getValue(fieldIndexes[index]), builder);
      }
      for (int index = 0; index < derivedColumns.size(); index++) {
        builder
            .numbers(fieldIndexes.length + index)
            .add(derivedColumns.get(index).function().apply(row));
      }
      if (++rowCount == MAX_ROWS || builder.bytes() >= MAX_BYTES) {
        context.output(builder.build());
        startBlock();
      }
    }

    @FinishBundle
    public void flush(FinishBundleContext context) {
      if (rowCount > 0) {
        context.output(builder.build(), GlobalWindow.TIMESTAMP_MIN_VALUE, GlobalWindow.INSTANCE);
      }
    }
  }
}
