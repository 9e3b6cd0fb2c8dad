package io.footfall.transforms.format.parquet;

import static io.footfall.transforms.failure.ErrorCode.UNSUPPORTED_TYPE;
import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.format.RowSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.io.parquet.timestamp.NanoTimeUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dates and timestamps in a JVM whose zone is not UTC, against Hive's encoder and DuckDB. */
class ParquetTimesTest {
  private final TimeZone originalZone = TimeZone.getDefault();

  @TempDir Path directory;

  @BeforeEach
  void setZone() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
  }

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(originalZone);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1000-01-01 00:00:01",
        "1582-10-04 23:59:59",
        "1880-01-01 12:00:01",
        "1969-12-31 18:59:59.999999999",
        "2019-11-03 01:30:01.5",
        "9999-12-31 23:59:59"
      })
  void timestampsAreEncodedAsHiveEncodesThem(String text) throws IOException {
    assertThat(TemporalEncoding.encodeInt96(LocalDateTime.parse(text.replace(' ', 'T')), "v"))
        .isEqualTo(NanoTimeUtils.getNanoTime(Timestamp.valueOf(text), false).toBinary());
    assertThat(readValue(writeValue("timestamp", text))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "timestamp, 2019-03-10 02:30:00",
    "timestamp, 1582-10-10 00:00:00",
    "date, 1582-10-10"
  })
  void aValueThatHiveSkipsIsRefused(String type, String text) {
    assertFails(VALUE_DOES_NOT_FIT, () -> writeValue(type, text)).contains(text);
  }

  @ParameterizedTest
  @CsvSource({
    "DATE, 1000-01-01, 1000-01-01",
    "TIMESTAMP, 1000-01-01 01:02:03.000004, 1000-01-01 01:02:03.000004",
    "TIMESTAMP_MS, 1969-12-31 23:59:59.999, 1969-12-31 23:59:59.999",
    "TIMESTAMP_NS, 2019-03-10 02:30:00.000000001, 2019-03-10 02:30:00.000000001",
    "TIMESTAMPTZ, 2019-07-01 12:00:00+00, 2019-07-01 08:00:00"
  })
  void logicalTypesFollowTheParquetSpecification(String type, String literal, String expected)
      throws IOException, SQLException {
    assertThat(readValue(writeWithDuckDb("CAST('" + literal + "' AS " + type + ")")))
        .isEqualTo(expected);
  }

  @Test
  void aTimeOfDayIsRefused() throws SQLException {
    Path file = writeWithDuckDb("TIME '12:00:00'");

    assertFails(UNSUPPORTED_TYPE, () -> readValue(file)).contains("v as time");
  }

  private Path writeWithDuckDb(String expression) throws SQLException {
    Path file = directory.resolve("duckdb.parquet");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (SELECT " + expression + " AS v) TO '" + file + "'");
    }
    return file;
  }

  private Path writeValue(String type, String text) throws IOException {
    Path file = directory.resolve("native.parquet");
    try (FileFormat.Writer writer =
        ParquetFiles.SNAPPY.create(
            new org.apache.hadoop.fs.Path(file.toUri()),
            List.of(new Field("v", Field.Type.of(type), "")))) {
      writer.write(List.of(TextColumn.of(List.of(text))), 1);
    }
    return file;
  }

  private static Object readValue(Path path) throws IOException {
    DataFile file = new DataFile("file:" + path, Files.size(path), 0);
    RowSink sink = RowSink.whole(ParquetFiles.columnsOf(file));
    ParquetFiles.SNAPPY.read(new FileSplit(List.of(), file, 0, file.bytes()), List.of("v"), sink);
    return sink.take().row(0).getFirst();
  }
}
