package io.footfall.transforms.io;

import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.hive.Warehouse;
import io.footfall.transforms.row.RowConverter;
import io.footfall.transforms.row.ToRows;
import io.footfall.transforms.write.TableFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.lang3.Validate;

/**
 * Reads a Hive table, with its partition keys as the last fields. The schema and the list of files
 * are read when the transform is applied.
 *
 * <pre>{@code
 * PCollection<Row> orders = pipeline.apply(ReadHiveTable.from(warehouse, "shop.orders")
 *     .withFields("id", "day").withPartitionFilter(values -> "2019-07-01".equals(values.get("day"))));
 * }</pre>
 */
public final class ReadHiveTable extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  private final WarehouseAddress warehouse;
  private final HiveTableName table;
  private final List<String> fields;
  private final transient Predicate<Map<String, String>> partitionFilter;

  private ReadHiveTable(
      WarehouseAddress warehouse,
      HiveTableName table,
      List<String> fields,
      Predicate<Map<String, String>> partitionFilter) {
    this.warehouse = warehouse;
    this.table = table;
    this.fields = fields;
    this.partitionFilter = partitionFilter;
  }

  /** Reads {@code table}, which has the form {@code database.name}. */
  public static ReadHiveTable from(WarehouseAddress warehouse, String table) {
    return new ReadHiveTable(
        Arguments.checkNotNull("warehouse", warehouse),
        HiveTableName.parse(table),
        List.of(),
        _ -> true);
  }

  /** Reads only these columns and partition keys, in this order. */
  public ReadHiveTable withFields(String... fields) {
    return new ReadHiveTable(
        warehouse, table, Arguments.checkNames("fields", Arrays.asList(fields)), partitionFilter);
  }

  /** Reads only the partitions whose values, as text by key, {@code partitionFilter} accepts. */
  public ReadHiveTable withPartitionFilter(Predicate<Map<String, String>> partitionFilter) {
    return new ReadHiveTable(
        warehouse, table, fields, Arguments.checkNotNull("partitionFilter", partitionFilter));
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    try (Warehouse opened = warehouse.openForReading()) {
      StoredTable stored = table.checkNativeFormat(opened.require(table.database(), table.name()));
      TableFormat format = stored.format();
      List<Field> columns = selectColumns(format);
      RowConverter converter = RowConverter.of(RowConverter.toSchema(columns));
      List<ScanTask> scans =
          ScanTask.planSplits(
              stored,
              columns,
              stored.partitions().stream()
                  .filter(partition -> isSelected(format, partition))
                  .toList());
      return begin
          .apply("Read files", ReadFiles.of(scans, Math.max(1, scans.size())))
          .apply("Drop labels", MapElements.into(TypeDescriptor.of(Block.class)).via(Batch::rows))
          .apply("Unpack rows", ToRows.of(converter));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Field> selectColumns(TableFormat format) {
    List<Field> all = Stream.concat(format.columns().stream(), format.keys().stream()).toList();
    List<String> names = Field.names(all);
    fields.forEach(name ->
        Validate.isTrue(
            names.contains(name), "fields names %s, but %s has only %s", name, table, names));
    return fields.isEmpty()
        ? all
        : fields.stream().map(name -> all.get(names.indexOf(name))).toList();
  }

  private boolean isSelected(TableFormat format, StoredPartition partition) {
    return partitionFilter.test(
        IntStream.range(0, format.keys().size())
            .boxed()
            .collect(toMap(format.partitionKeys()::get, partition.values()::get)));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("warehouse", warehouse.toString()))
        .add(DisplayData.item("table", table.toString()))
        .addIfNotDefault(DisplayData.item("fields", fields.toString()), "[]");
  }
}
