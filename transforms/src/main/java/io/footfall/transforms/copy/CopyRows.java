package io.footfall.transforms.copy;

import static java.util.stream.Collectors.joining;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteResult;
import io.footfall.transforms.write.WriteTask;
import java.time.ZoneId;
import java.util.List;

/**
 * Streams rows from a database into a table's files, over one connection at a time.
 *
 * <pre>{@code
 * WriteTask writeTask = new CopyRows("orders", List.of(orders), zone, columnMapping);
 * }</pre>
 */
public record CopyRows(
    String name, List<JdbcScan> sources, ZoneId zone, ColumnMapping columnMapping)
    implements WriteTask {

  /** The number of zero dates that became NULL. */
  public static final Counter ZERO_DATES = new ZeroDates();

  private record ZeroDates() implements Counter {}

  /** The rows for {@code table}, as counted by the servers of {@code product}. */
  private record SourceRows(String table, String product) implements Counter {}

  @Override
  public void writeTo(TaskWriter writer) {
    for (JdbcScan source : sources) {
      List<Field> fields = source.fields();
      long sourceRows =
          source.read(
              zone,
              (block, zeroDates) -> {
                columnMapping.add(fields, block, writer);
                writer.increment(ZERO_DATES, zeroDates);
              });
      writer.increment(
          new SourceRows(columnMapping.table().table(), source.database().dialect().getName()),
          sourceRows);
    }
  }

  /** The number of rows copied to {@code table}. Throws unless it equals the sources' count. */
  public static long checkedRows(WriteResult writeResult, TableFormat table) {
    List<SourceRows> counters =
        writeResult.counts(SourceRows.class).keySet().stream()
            .filter(counter -> counter.table().equals(table.table()))
            .toList();
    long expected = counters.stream().mapToLong(writeResult::count).sum();
    long written =
        writeResult.rows(table.table())
            - writeResult.count(new RetainStoredRows.RetainedRows(table.table()));
    if (written != expected) {
      throw ErrorCode.SOURCE_CHANGED.toException(
          "%s counts %d rows for %s, and %d were read. Either a non-transactional table changed, or a query"
              + " is not deterministic. Nothing was changed; run again.",
          counters.stream().map(SourceRows::product).collect(joining(" with ")),
          expected,
          table.table(),
          written);
    }
    return written;
  }
}
