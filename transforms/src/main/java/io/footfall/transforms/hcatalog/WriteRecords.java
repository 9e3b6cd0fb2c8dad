package io.footfall.transforms.hcatalog;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.hadoop.WritableCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;
import org.apache.commons.lang3.Validate;
import org.apache.hive.hcatalog.data.DefaultHCatRecord;
import org.apache.hive.hcatalog.data.HCatRecord;
import org.jspecify.annotations.Nullable;

/**
 * Appends blocks to an existing, unpartitioned table with {@code HCatalogIO.write}. A retried
 * bundle appends its rows again, so the caller must count the table's rows afterwards.
 */
public final class WriteRecords extends PTransform<PCollection<Block>, PDone> {
  private static final long serialVersionUID = 1;

  private final transient HCatalogTable table;
  private final transient List<Field> columns;
  private final long batchSize;

  private WriteRecords(HCatalogTable table, List<Field> columns, long batchSize) {
    this.table = table;
    this.columns = List.copyOf(columns);
    this.batchSize = batchSize;
  }

  /**
   * Creates the transform.
   *
   * @param columns all columns of {@code table}; one that a block lacks is NULL
   * @param batchSize the maximum number of rows in a file, all of which a task holds in memory
   */
  public static WriteRecords to(HCatalogTable table, List<Field> columns, long batchSize) {
    Validate.isTrue(batchSize > 0, "batchSize must be positive, but is %d", batchSize);
    return new WriteRecords(table, columns, batchSize);
  }

  @Override
  @SuppressWarnings("unchecked") // Every record is a DefaultHCatRecord.
  public PDone expand(PCollection<Block> blocks) {
    return blocks
        .apply("Convert to records", ParDo.of(new ToRecordsFn(columns)))
        .setCoder((Coder<HCatRecord>) (Coder<?>) WritableCoder.of(DefaultHCatRecord.class))
        .apply(table.createWrite().withBatchSize(batchSize));
  }

  private static final class ToRecordsFn extends DoFn<Block, HCatRecord> {
    private static final long serialVersionUID = 1;

    private final List<Field> fields;

    ToRecordsFn(List<Field> fields) {
      this.fields = fields;
    }

    @ProcessElement
    public void convertBlock(@Element Block block, OutputReceiver<HCatRecord> output) {
      List<@Nullable Column> columns = new ArrayList<>();
      for (Field field : fields) {
        columns.add(block.has(field.name()) ? block.column(field.name()) : null);
      }
      IntFunction<List<@Nullable Object>> converter =
          HiveObjects.createRowConverter(fields, columns);
      for (int row = 0; row < block.size(); row++) {
        output.output(new DefaultHCatRecord(converter.apply(row)));
      }
    }
  }
}
