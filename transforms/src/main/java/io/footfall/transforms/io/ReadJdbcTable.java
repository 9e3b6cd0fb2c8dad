package io.footfall.transforms.io;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.row.RowConverter;
import io.footfall.transforms.row.ToRows;
import io.footfall.transforms.task.Spread;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * Reads a table in ranges of its primary key, over at most {@link Database#maxConnections}
 * connections. The schema and the ranges are read when the transform is applied. Each range is one
 * snapshot, and a table without a primary key is one range.
 *
 * <pre>{@code
 * PCollection<Row> orders = pipeline.apply(ReadJdbcTable.from(shop, "orders").withFields("id", "total"));
 * }</pre>
 */
public final class ReadJdbcTable extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  /** SparkRunner holds the blocks of one range on the heap. */
  private static final long ROWS_PER_RANGE = 250_000;

  private final Database database;
  private final String table;
  private final List<String> fields;
  private final List<String> conditions;

  private ReadJdbcTable(
      Database database, String table, List<String> fields, List<String> conditions) {
    this.database = database;
    this.table = table;
    this.fields = fields;
    this.conditions = conditions;
  }

  public static ReadJdbcTable from(Database database, String table) {
    return new ReadJdbcTable(
        Arguments.checkNotNull("database", database),
        Arguments.checkNotBlank("table", table),
        List.of(),
        List.of());
  }

  /** Reads only these columns, in this order. */
  public ReadJdbcTable withFields(String... fields) {
    return new ReadJdbcTable(
        database, table, Arguments.checkNames("fields", Arrays.asList(fields)), conditions);
  }

  /** Reads only the rows that meet {@code condition}, in the server's SQL, and all earlier ones. */
  public ReadJdbcTable where(String condition) {
    return new ReadJdbcTable(
        database,
        table,
        fields,
        Stream.concat(
                conditions.stream(), Stream.of(Arguments.checkNotBlank("condition", condition)))
            .toList());
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    JdbcScan scan = JdbcScan.ofTable(database, table).selectColumns(fields);
    for (String condition : conditions) {
      scan = scan.where(condition);
    }
    Schema schema =
        RowConverter.toSchema(scan.columns().stream().map(ReadJdbcTable::toField).toList());
    long estimatedRows =
        database.call(
            session -> SqlTable.find(session, table).map(SqlTable::estimatedRows).orElse(0L));
    List<JdbcScan> ranges =
        scan.split(
            Math.max(database.maxConnections(), Spread.tasksFor(estimatedRows, ROWS_PER_RANGE)));
    return begin
        .apply("Distribute ranges", Spread.over(database.maxConnections(), ranges, JdbcScan.class))
        .apply("Read ranges", ParDo.of(new ReadRangeFn()))
        .apply("Unpack rows", ToRows.of(RowConverter.of(schema)));
  }

  /** A scan reads dates and times as strings, which parse as their own types. */
  private static Field toField(SqlColumn column) {
    Field.Type type =
        switch (column.type().kind()) {
          case DATE -> Field.Type.DATE;
          case DATETIME, TIMESTAMP -> Field.Type.of("timestamp");
          default -> column.toField().type();
        };
    return new Field(column.name(), type, "");
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("database", database.name()))
        .add(DisplayData.item("table", table))
        .addIfNotDefault(DisplayData.item("fields", fields.toString()), "[]")
        .addIfNotDefault(DisplayData.item("conditions", conditions.toString()), "[]");
  }

  private static final class ReadRangeFn extends DoFn<JdbcScan, Block> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void readRange(@Element JdbcScan range, OutputReceiver<Block> output) {
      AtomicLong rowsRead = new AtomicLong();
      long expectedRows =
          range.read(
              ZoneOffset.UTC,
              (block, _) -> {
                Block renamed = Block.ofSize(block.size());
                for (SqlColumn column : range.columns()) {
                  renamed = renamed.with(column.name(), block.column(column.hiveName()));
                }
                rowsRead.addAndGet(block.size());
                output.output(renamed);
              });
      if (rowsRead.get() != expectedRows) {
        throw ErrorCode.SOURCE_CHANGED.toException(
            "The server counts %d rows in a range of %s, but %d were read. Rerun when the table is not changing.",
            expectedRows, range.name(), rowsRead.get());
      }
    }
  }
}
