package io.footfall.pipeline.transfer;

import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.RunContext;
import io.footfall.transforms.copy.ColumnMapping;
import io.footfall.transforms.copy.CopyRows;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/**
 * Copies a database table or query into a Hive table or a directory.
 *
 * @param splitBy empty for a table's primary key
 */
public record Import(
    RunContext context,
    JdbcScan source,
    Optional<String> splitBy,
    Optional<Incremental> incremental) {
  public static final String STEP = "import";

  /** The destination of the rows. */
  public interface Target {
    /** Opens the target, runs {@code copying}, and publishes them. */
    void fill(RunContext context, JdbcScan source, Copying copying) throws IOException;
  }

  /** Writes the rows to uncommitted files. */
  public interface Copying {
    WriteResult into(ColumnMapping columnMapping, Path scratch);
  }

  /** Returns the value at which the next incremental import starts. */
  public Optional<String> execute(Target target, JobMetrics metrics) throws IOException {
    context.engine().warmUp();
    Incremental.Increment increment =
        incremental
            .map(since -> since.planIncrement(source))
            .orElse(new Incremental.Increment(source, Optional.empty()));
    target.fill(
        context,
        source,
        (columnMapping, scratch) -> copy(increment.rows(), columnMapping, scratch, metrics));
    return increment.next();
  }

  private WriteResult copy(
      JdbcScan rows, ColumnMapping columnMapping, Path scratch, JobMetrics metrics) {
    int connections = rows.database().maxConnections();
    // In this order, each task writes one file per partition, for any number of partitions.
    JdbcScan ordered = rows.orderBy(columnMapping.dynamicKeys());
    List<JdbcScan> parts =
        splitBy
            .map(column -> ordered.split(connections, column))
            .orElseGet(() -> ordered.split(connections));
    // Sessions are in the server's zone, so no time is converted.
    List<CopyRows> writeTasks =
        IntStream.range(0, parts.size())
            .mapToObj(part ->
                new CopyRows(
                    "part-" + part, List.of(parts.get(part)), ZoneOffset.UTC, columnMapping))
            .toList();
    WriteResult writeResult =
        rows.database()
            .retrying(
                Retries.LONG_BACKOFF,
                () ->
                    context
                        .engine()
                        .write(scratch, "Importing " + rows.name(), connections, writeTasks));
    long written = CopyRows.checkedRows(writeResult, columnMapping.table());
    metrics.add(STEP, RowCounter.READ, written);
    metrics.add(STEP, RowCounter.WRITTEN, written);
    metrics.add(STEP, RowCounter.ZERO_DATES, writeResult.count(CopyRows.ZERO_DATES));
    return writeResult;
  }
}
