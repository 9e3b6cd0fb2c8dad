package io.footfall.transforms.io;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.copy.ColumnMapping;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.row.RowConverter;
import io.footfall.transforms.row.Schemas;
import io.footfall.transforms.row.ToBlocks;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.write.StageInput;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteTask;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.lang3.Validate;
import org.apache.orc.CompressionKind;

/**
 * Replaces the partitions of a Hive table that the input has rows for, or all of a table without
 * partition keys. A query sees each partition either before or after the change. Fields fill the
 * columns of the same name, and an absent table is created as ORC.
 *
 * <pre>{@code
 * orders.apply(WriteHiveTable.to(warehouse, "shop.orders").withPartitionKeys("day"));
 * }</pre>
 *
 * <p>The output has one element after the commit: the number of rows written.
 */
public final class WriteHiveTable extends PTransform<PCollection<?>, PCollection<Long>> {
  private static final long serialVersionUID = 1;
  private static final long ROWS_PER_FILE = 500_000;

  private final WarehouseAddress warehouse;
  private final HiveTableName table;
  private final List<String> partitionKeys;
  private final Duration lockTimeout;

  private WriteHiveTable(
      WarehouseAddress warehouse,
      HiveTableName table,
      List<String> partitionKeys,
      Duration lockTimeout) {
    this.warehouse = warehouse;
    this.table = table;
    this.partitionKeys = partitionKeys;
    this.lockTimeout = lockTimeout;
  }

  /** Writes {@code table}, which has the form {@code database.name}. */
  public static WriteHiveTable to(WarehouseAddress warehouse, String table) {
    return new WriteHiveTable(
        Arguments.checkNotNull("warehouse", warehouse),
        HiveTableName.parse(table),
        List.of(),
        Duration.ofMinutes(10));
  }

  /** The fields that partition the table. They must be those of an existing table, in order. */
  public WriteHiveTable withPartitionKeys(String... partitionKeys) {
    return new WriteHiveTable(
        warehouse,
        table,
        Arguments.checkNames("partitionKeys", Arrays.asList(partitionKeys)),
        lockTimeout);
  }

  /**
   * How long the commit waits for another run to release the warehouse. The default is 10 minutes.
   */
  public WriteHiveTable withLockTimeout(Duration lockTimeout) {
    Validate.isTrue(
        !Arguments.checkNotNull("lockTimeout", lockTimeout).isNegative(),
        "lockTimeout must not be negative, but is %s",
        lockTimeout);
    return new WriteHiveTable(warehouse, table, partitionKeys, lockTimeout);
  }

  @Override
  public PCollection<Long> expand(PCollection<?> input) {
    Schema schema = Schemas.checkBatchInput("input", input);
    RowConverter converter = RowConverter.of(schema);
    List<Field> columns = toLowerCase(converter.getColumns());
    Arguments.checkDistinct("The input schema, in lower case,", Field.names(columns));
    List<Field> keys =
        toLowerCase(
            RowConverter.of(Schemas.select(schema, "partitionKeys", partitionKeys)).getColumns());
    List<Field> dataColumns = columns.stream().filter(column -> !keys.contains(column)).toList();
    Validate.isTrue(
        !dataColumns.isEmpty(),
        "partitionKeys must leave a column, but %s are all of the fields",
        partitionKeys);
    HiveCommit commit =
        HiveCommit.prepare(
            warehouse,
            new HiveTable(
                table.database(),
                table.name(),
                "",
                dataColumns,
                keys,
                CompressionKind.SNAPPY,
                false),
            lockTimeout);
    ColumnMapping mapping = ColumnMapping.of(columns, commit.format(), Map.of());
    // A decimal field may exceed its declared scale. As a string it is always cast, and so checked.
    List<Field> sourceFields =
        converter.getColumns().stream()
            .map(field ->
                field.type().kind() == Field.Kind.DECIMAL ? Field.string(field.name(), "") : field)
            .toList();

    PCollection<TaskCommitMessage> messages =
        input
            .apply("Pack rows", ToBlocks.of(converter))
            .apply("Shard", new ShardBlocks(partitionKeys, ROWS_PER_FILE))
            .apply(
                "Create tasks",
                MapElements.into(TypeDescriptor.of(WriteShard.class))
                    .via(shard -> new WriteShard(shard, sourceFields, mapping)))
            .apply("Write files", WriteFiles.create());
    return StageInput.of(messages)
        .planTasks("Commit", 1, Long.class, result -> List.of(commit.run(result)));
  }

  private static List<Field> toLowerCase(List<Field> fields) {
    return fields.stream()
        .map(field ->
            new Field(field.name().toLowerCase(Locale.ROOT), field.type(), field.comment()))
        .toList();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("warehouse", warehouse.toString()))
        .add(DisplayData.item("table", table.toString()))
        .add(DisplayData.item("partitionKeys", partitionKeys.toString()));
  }

  private record WriteShard(Batch shard, List<Field> fields, ColumnMapping mapping)
      implements WriteTask {
    @Override
    public String name() {
      return "rows-" + shard.group();
    }

    @Override
    public void writeTo(TaskWriter writer) {
      mapping.add(fields, shard.rows(), writer);
    }
  }
}
