package io.footfall.transforms.hcatalog;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.RowSink;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.io.hcatalog.HCatalogIO;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hive.hcatalog.data.HCatRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads partitions with {@code HCatalogIO.read} into {@link IntermediateFiles}, with a commit
 * message per bundle. Nested columns are NULL in those files, whose reader refuses them.
 */
public final class SpoolRecords extends PTransform<PBegin, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  private final transient HCatalogIO.Read read;
  private final SpoolFn spoolFn;

  private SpoolRecords(HCatalogIO.Read read, SpoolFn spoolFn) {
    this.read = read;
    this.spoolFn = spoolFn;
  }

  /**
   * Creates the transform.
   *
   * @param filter a metastore filter that matches at least {@code partitions}; empty for none
   * @param partitions the values of the partitions to keep
   */
  public static SpoolRecords of(
      HCatalogTable table,
      TableFormat format,
      String filter,
      Collection<List<String>> partitions,
      Path outputDirectory) {
    Map<List<@Nullable String>, List<String>> partitionsByKey = new HashMap<>();
    for (List<String> partition : partitions) {
      List<String> other = partitionsByKey.put(toKey(castValues(format, partition)), partition);
      if (other != null) {
        throw FootfallException.refused(
            "The partitions %s and %s of %s have equal values in the types of their keys. Merge them in Hive, then rerun.",
            other, partition, table);
      }
    }
    TableFormat outputFormat =
        new TableFormat(
            format.table(),
            format.columns(),
            format.keys(),
            IntermediateFiles.ORC,
            outputDirectory.toString());
    return new SpoolRecords(
        filter.isEmpty() ? table.createRead() : table.createRead().withFilter(filter),
        new SpoolFn(outputFormat, partitionsByKey));
  }

  /** The objects that HCatalog appends to each record of {@code partition}. */
  private static List<@Nullable Object> castValues(TableFormat format, List<String> partition) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int index = 0; index < partition.size(); index++) {
      String type = format.keys().get(index).type().hiveName();
      values.add(
          ObjectInspectorConverters.getConverter(
                  PrimitiveObjectInspectorFactory.javaStringObjectInspector,
                  TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
                      TypeInfoUtils.getTypeInfoFromTypeString(type)))
              .convert(partition.get(index)));
    }
    return values;
  }

  private static List<@Nullable String> toKey(List<@Nullable Object> partitionValues) {
    List<@Nullable String> key = new ArrayList<>();
    partitionValues.forEach(value -> key.add(value == null ? null : HiveObjects.toText(value)));
    return key;
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PBegin begin) {
    return begin.apply(read).apply("Write intermediate files", ParDo.of(spoolFn));
  }

  private static final class SpoolFn extends DoFn<HCatRecord, TaskCommitMessage> {
    private static final long serialVersionUID = 1;

    private final TableFormat format;
    private final Map<List<@Nullable String>, List<String>> partitionsByKey;
    private final List<Field> primitiveFields;
    private final int[] recordIndexes;

    private transient @Nullable TaskWriter writer;
    private transient @Nullable RowSink sink;
    private transient @Nullable List<String> currentPartition;

    SpoolFn(TableFormat format, Map<List<@Nullable String>, List<String>> partitionsByKey) {
      this.format = format;
      this.partitionsByKey = partitionsByKey;
      primitiveFields =
          format.columns().stream()
              .filter(field -> field.type().kind() != Field.Kind.NESTED)
              .toList();
      recordIndexes = primitiveFields.stream().mapToInt(format.columns()::indexOf).toArray();
    }

    @StartBundle
    public void openWriter() {
      writer = new TaskWriter("spool");
      sink = null;
      currentPartition = null;
    }

    @ProcessElement
    public void appendRecord(@Element HCatRecord record) {
      List<String> partition =
          partitionsByKey.get(
              toKey(record.getAll().subList(format.columns().size(), record.size())));
      if (partition == null) {
        return;
      }
      RowSink rows = getSink(partition);
      for (int index = 0; index < recordIndexes.length; index++) {
        HiveObjects.appendValue(
            rows.builder(), index, primitiveFields.get(index), record.get(recordIndexes[index]));
      }
      rows.added(1);
    }

    /** Records arrive split by split, so the partition seldom changes. */
    private RowSink getSink(List<String> partition) {
      if (sink == null || !partition.equals(currentPartition)) {
        flushSink();
        currentPartition = partition;
        sink =
            RowSink.inBlocks(
                primitiveFields,
                block -> {
                  requireNonNull(writer).add(format, partition, block);
                  return true;
                });
      }
      return sink;
    }

    private void flushSink() {
      if (sink != null) {
        sink.flush();
      }
    }

    @FinishBundle
    public void closeWriter(FinishBundleContext context) throws IOException {
      flushSink();
      TaskWriter bundleWriter = requireNonNull(writer);
      bundleWriter.close();
      context.output(
          bundleWriter.commitMessage(),
          GlobalWindow.INSTANCE.maxTimestamp(),
          GlobalWindow.INSTANCE);
    }
  }
}
