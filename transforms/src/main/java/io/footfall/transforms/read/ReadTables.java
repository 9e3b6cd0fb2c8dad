package io.footfall.transforms.read;

import static io.footfall.transforms.sql.Expressions.number;
import static java.util.Objects.requireNonNull;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.JdbcDialect;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.task.Spread;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Streams ranges of tables into blocks with JdbcIO, over at most {@link Database#maxConnections}
 * connections. Text is read as the server's bytes and times as its text. {@code TIMESTAMP} columns
 * are converted to {@code zone}.
 *
 * <pre>{@code
 * PCollection<Batch> batches = pipeline.apply(ReadTables.inRanges(shop, ranges, zone));
 * }</pre>
 */
public final class ReadTables extends PTransform<PBegin, PCollection<Batch>> {
  private static final long serialVersionUID = 1;

  /** Exceeds the target size of {@link KeyRanges}, so that a range is one block. */
  private static final int BYTES_PER_BLOCK = 64 << 20;

  private final Database database;
  private final List<Range> ranges;
  private final ZoneId zone;

  private ReadTables(Database database, List<Range> ranges, ZoneId zone) {
    this.database = database;
    this.ranges = List.copyOf(ranges);
    this.zone = zone;
  }

  public static ReadTables inRanges(Database database, List<Range> ranges, ZoneId zone) {
    if (database.maxConnections() < 1) {
      throw new IllegalArgumentException(
          "maxConnections must be at least 1, but is " + database.maxConnections());
    }
    return new ReadTables(database, ranges, requireNonNull(zone, "zone"));
  }

  @Override
  public PCollection<Batch> expand(PBegin begin) {
    List<Integer> rangeIndexes = IntStream.range(0, ranges.size()).boxed().toList();
    return begin
        .apply(Spread.over(database.maxConnections(), rangeIndexes, Integer.class))
        .apply(
            JdbcIO.<Integer, Batch>readAll()
                .withDataSourceProviderFn(database.dataSource())
                // JdbcIO takes one query, and one read per table would multiply the connections.
                .withQuery(database.dialect().getResultStreamer().getDeferredQuery())
                .withParameterSetter(this::prepareRange)
                .withRowMapper(this::decodeBatch)
                .withCoder(new Batch.BatchCoder())
                .withDisableAutoCommit(false)
                .withOutputParallelization(false));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("database", database.name()))
        .add(DisplayData.item("maxConnections", database.maxConnections()))
        .add(DisplayData.item("rangeCount", ranges.size()))
        .add(DisplayData.item("zone", zone.getId()));
  }

  /** Appends {@code rangeIndex} as the last result column, for {@link #decodeBatch}. */
  private void prepareRange(int rangeIndex, PreparedStatement statement) throws SQLException {
    JdbcDialect dialect = database.dialect();
    Select query = ranges.get(rangeIndex).query().select().select(number(rangeIndex));
    dialect
        .getResultStreamer()
        .prepareDeferredQuery(new Session(statement.getConnection(), dialect), query);
    dialect.getResultStreamer().enableStreaming(statement);
  }

  /** Consumes up to one block of rows, starting at the current row. */
  private Batch decodeBatch(ResultSet results) throws SQLException {
    Range range = ranges.get(results.getInt(results.getMetaData().getColumnCount()));
    Block block =
        new ResultDecoder(database.dialect(), range.query(), zone)
            .decodeBlock(results, Integer.MAX_VALUE, BYTES_PER_BLOCK);
    return new Batch(range.source(), range.group(), block);
  }
}
