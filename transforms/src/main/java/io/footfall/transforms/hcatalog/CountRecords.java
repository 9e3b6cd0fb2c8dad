package io.footfall.transforms.hcatalog;

import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.hive.hcatalog.data.HCatRecord;

/** Counts the rows that {@code HCatalogIO.read} finds in a table, with a message per bundle. */
public final class CountRecords extends PTransform<PBegin, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  private final transient HCatalogTable table;

  private CountRecords(HCatalogTable table) {
    this.table = table;
  }

  public static CountRecords of(HCatalogTable table) {
    return new CountRecords(table);
  }

  /** The row count of {@code table}, from the messages of this transform. */
  public static long getRowCount(WriteResult result, HCatalogTable table) {
    return result.count(new RowCount(table.toString()));
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PBegin begin) {
    return begin
        .apply(table.createRead())
        .apply("Count records", ParDo.of(new CountFn(new RowCount(table.toString()))));
  }

  private record RowCount(String table) implements Counter {}

  private static final class CountFn extends DoFn<HCatRecord, TaskCommitMessage> {
    private static final long serialVersionUID = 1;

    private final RowCount counter;
    private long rowCount;

    CountFn(RowCount counter) {
      this.counter = counter;
    }

    @StartBundle
    public void resetCount() {
      rowCount = 0;
    }

    @ProcessElement
    public void countRecord() {
      rowCount++;
    }

    @FinishBundle
    public void emitCount(FinishBundleContext context) {
      context.output(
          new TaskCommitMessage("count", List.of(), Map.of(counter, rowCount)),
          GlobalWindow.INSTANCE.maxTimestamp(),
          GlobalWindow.INSTANCE);
    }
  }
}
