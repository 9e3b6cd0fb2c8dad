package io.footfall.transforms.export;

import com.dynatrace.hash4j.hashing.Hashing;
import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.RowWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * Fills a staging table with JdbcIO. A row's primary key is derived from its batch's key and its
 * index in the batch, so a retried batch adds no rows. Different batches must have different keys.
 *
 * <p>The output is empty. A later transform can wait on it.
 *
 * <pre>{@code
 * pipeline.apply(ReadFiles.of(scanTasks, database.maxConnections())).apply(export.stage(change));
 * }</pre>
 */
public final class WriteStaging extends PTransform<PCollection<Batch>, PCollection<Void>> {
  private static final long serialVersionUID = 1;

  static final String KEY = "footfall_row";

  private static final int STATEMENTS_PER_COMMIT = 8;
  private static final Pattern BATCH_INDEX = Pattern.compile("0|[1-9]\\d{0,8}");

  private final Database database;
  private final String table;
  private final List<String> columns;
  private final Map<String, Set<String>> indexed;
  private final RowWriter writer;

  WriteStaging(
      Database database, String table, List<String> columns, Map<String, Set<String>> indexed) {
    this.database = database;
    this.table = table;
    this.columns = Stream.concat(Stream.of(KEY), columns.stream()).toList();
    this.indexed = indexed;
    this.writer = database.dialect().createIdempotentWriter(table, this.columns, KEY);
  }

  @Override
  public PCollection<Void> expand(PCollection<Batch> batches) {
    return batches
        .apply(
            "Encode rows",
            FlatMapElements.into(TypeDescriptor.of(byte[].class)).via(this::encodeBatch))
        .apply(
            JdbcIO.<byte[]>write()
                .withDataSourceProviderFn(database.dataSource())
                .withStatement(writer.getStatement())
                .withPreparedStatementSetter((chunk, statement) -> writer.bind(statement, chunk))
                .withBatchSize(STATEMENTS_PER_COMMIT)
                .withResults());
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("database", database.name()))
        .add(DisplayData.item("table", table));
  }

  private List<byte[]> encodeBatch(Batch batch) {
    indexed.forEach((column, values) -> checkIndexed(batch, column, values));
    long firstKey = getFirstRowKey(batch.key());
    NumberColumn keys = NumberColumn.generate(batch.rows().size(), row -> firstKey + row);
    return writer.encode(batch.rows().with(KEY, keys).project(columns)).stream()
        .map(RowWriter.Chunk::bytes)
        .toList();
  }

  /**
   * Numbered batches get disjoint non-negative ranges, in their order. Any other batch starts at a
   * negative 62-bit hash of its name; {@link Export#check} would detect an overlap as missing rows.
   */
  private static long getFirstRowKey(GroupKey key) {
    String name = key.name();
    return BATCH_INDEX.matcher(name).matches()
        ? Long.parseLong(name) << Integer.SIZE
        : Long.MIN_VALUE + (Hashing.komihash5_0().hashCharsToLong(name) >>> 2);
  }

  /**
   * The next export deletes these rows by the index, and would duplicate any that it cannot find.
   */
  private static void checkIndexed(Batch batch, String column, Set<String> values) {
    TextColumn text = batch.rows().text(column);
    int[] unexpectedRows = batch.rows().rowsWhere(text.matches(values::contains).negate());
    if (unexpectedRows.length > 0) {
      throw FootfallException.refused(
          "%s has a row whose %s, '%s', is not that of its period. Count that period again.",
          batch.source(), column, String.valueOf(text.value(unexpectedRows[0])));
    }
  }
}
