package io.footfall.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.benchmarks.peers.Summary;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.jspecify.annotations.Nullable;

/** Digests every column of both result tables. The same rows give the same digest in any store. */
final class Results {
  private Results() {}

  static Digest inMysql(TestDatabase target) throws SQLException {
    return query(streaming(target), Summary::table);
  }

  static Digest inMysql(TestDatabase target, String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection(streaming(target))) {
      return add(Digest.EMPTY, connection, query);
    }
  }

  private static String streaming(TestDatabase target) {
    return Source.login(target) + "&useCursorFetch=true&defaultFetchSize=10000";
  }

  static Digest inParquet(Path directory) throws SQLException {
    return query(
        "jdbc:duckdb:;jdbc_stream_results=true",
        summary ->
            "read_parquet('%s/**/*.parquet', hive_partitioning = true, hive_types_autocast = false)"
                .formatted(directory.resolve(summary.table())));
  }

  static Digest inOrc(Path database) throws IOException {
    Configuration hadoop = new Configuration();
    Digest digest = Digest.EMPTY;
    for (Summary summary : Summary.BOTH) {
      Path table = database.resolve(summary.table());
      for (Path file : dataFiles(table)) {
        digest = add(digest, table.resolve(file), partitionValues(file), hadoop);
      }
    }
    return digest;
  }

  private static Digest query(String url, Function<Summary, String> table) throws SQLException {
    Digest digest = Digest.EMPTY;
    try (Connection connection = DriverManager.getConnection(url)) {
      for (Summary summary : Summary.BOTH) {
        String columns = String.join(", ", summary.columns());
        digest = add(digest, connection, "SELECT " + columns + " FROM " + table.apply(summary));
      }
    }
    return digest;
  }

  private static Digest add(Digest digest, Connection connection, String query)
      throws SQLException {
    try (Statement sql = connection.createStatement();
        ResultSet rows = sql.executeQuery(query)) {
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        List<@Nullable String> row = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
          row.add(rows.getString(column));
        }
        digest = digest.plus(row);
      }
    }
    return digest;
  }

  /** Paths from the table's directory. As in Hive, names that start with _ or . are not data. */
  private static List<Path> dataFiles(Path table) throws IOException {
    try (Stream<Path> tree = Files.walk(table)) {
      return tree.filter(Files::isRegularFile)
          .map(table::relativize)
          .filter(file -> !file.toString().matches("(.*/)?[_.].*"))
          .toList();
    }
  }

  private static List<String> partitionValues(Path relative) {
    return StreamSupport.stream(relative.spliterator(), false)
        .limit(relative.getNameCount() - 1L)
        .map(directory -> directory.toString().replaceFirst(".*=", ""))
        .toList();
  }

  private static Digest add(Digest digest, Path file, List<String> partition, Configuration hadoop)
      throws IOException {
    var path = new org.apache.hadoop.fs.Path(file.toUri());
    try (Reader reader = OrcFile.createReader(path, OrcFile.readerOptions(hadoop));
        RecordReader rows = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      while (rows.nextBatch(batch)) {
        for (int index = 0; index < batch.size; index++) {
          List<@Nullable String> row = new ArrayList<>();
          for (ColumnVector column : batch.cols) {
            row.add(text(column, column.isRepeating ? 0 : index));
          }
          row.addAll(partition);
          digest = digest.plus(row);
        }
      }
    }
    return digest;
  }

  private static @Nullable String text(ColumnVector column, int index) {
    if (!column.noNulls && column.isNull[index]) {
      return null;
    }
    return column instanceof BytesColumnVector bytes
        ? new String(bytes.vector[index], bytes.start[index], bytes.length[index], UTF_8)
        : Long.toString(((LongColumnVector) column).vector[index]);
  }

  /** A table's row count and sum of row hashes, computed by an SQL engine. */
  static Digest sumOf(String url, String hash, String table) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery("SELECT count(*), sum(" + hash + ") FROM " + table)) {
      result.next();
      return new Digest(result.getLong(1), result.getLong(2));
    }
  }
}
