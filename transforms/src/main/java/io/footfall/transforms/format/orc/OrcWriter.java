package io.footfall.transforms.format.orc;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** Writes one ORC file. */
final class OrcWriter implements FileFormat.Writer {
  /** Small stripes let a large file be read by many tasks, each with little memory. */
  private static final int STRIPE_BYTES = 16 << 20;

  /**
   * Columns with more distinct strings than this skip ORC's dictionary, which is a tree, or a hash
   * table that allocates megabytes. Leaving repeated values to the codec halves the time to write a
   * day, and makes files a third larger. Snappy is so fast that its files keep a dictionary only
   * for a constant column.
   */
  private static final int MAX_IN_DICTIONARY = 16;

  private static final Configuration CONFIGURATION = new Configuration(false);

  private final Path path;
  private final CompressionKind codec;
  private final TypeDescription schema = TypeDescription.createStruct();

  /** Is created for the first rows, which determine the encodings. */
  private @Nullable Writer writer;

  OrcWriter(Path path, List<Field> columns, CompressionKind codec) {
    this.path = path;
    this.codec = codec;
    columns.forEach(column ->
        schema.addField(column.name(), TypeDescription.fromString(column.type().hiveName())));
  }

  @Override
  public void write(List<@Nullable Column> columns, int rows) throws IOException {
    if (writer == null) {
      writer = open(columns);
    }
    VectorizedRowBatch batch = schema.createRowBatch();
    for (int first = 0; first < rows; first += batch.size) {
      batch.reset();
      batch.size = Math.min(batch.getMaxSize(), rows - first);
      for (int i = 0; i < columns.size(); i++) {
        fill(batch.cols[i], columns.get(i), first, batch.size);
      }
      writer.addRowBatch(batch);
    }
  }

  private Writer open(List<@Nullable Column> sample) throws IOException {
    int maxInDictionary = codec == CompressionKind.SNAPPY ? 1 : MAX_IN_DICTIONARY;
    StringJoiner direct = new StringJoiner(",");
    for (int i = 0; i < sample.size(); i++) {
      if (sample.get(i) instanceof TextColumn text && text.distinct() > maxInDictionary) {
        direct.add(schema.getFieldNames().get(i));
      }
    }
    return OrcFile.createWriter(
        path,
        OrcFile.writerOptions(CONFIGURATION)
            .directEncodingColumns(direct.toString())
            .fileSystem(Storage.of(path))
            .setSchema(schema)
            .compress(codec)
            .useUTCTimestamp(true)
            .stripeSize(STRIPE_BYTES)
            .bufferSize(OrcFiles.BUFFER_BYTES)
            .enforceBufferSize());
  }

  @Override
  public long rows() {
    return writer == null ? 0 : writer.getNumberOfRows();
  }

  @Override
  public void close() throws IOException {
    if (writer != null) {
      writer.close();
    }
  }

  private static void fill(ColumnVector vector, @Nullable Column column, int first, int rows) {
    switch (column) {
      case TextColumn text when vector instanceof BytesColumnVector strings ->
          fillText(strings, text, first, rows);
      case TextColumn text -> {
        for (int row = 0; row < rows; row++) {
          if (text.isNull(first + row)) {
            setNull(vector, row);
          } else {
            parse(text.dictionary(), text.codes()[first + row], vector, row);
          }
        }
      }
      case NumberColumn numbers -> {
        System.arraycopy(numbers.values(), first, ((LongColumnVector) vector).vector, 0, rows);
        for (int row = 0; row < rows; row++) {
          if (numbers.isNull(first + row)) {
            setNull(vector, row);
          }
        }
      }
      case null -> {
        vector.isRepeating = true;
        setNull(vector, 0);
      }
    }
  }

  private static void fillText(BytesColumnVector vector, TextColumn text, int first, int rows) {
    Dictionary dictionary = text.dictionary();
    int[] codes = text.codes();
    // ORC looks a repeating value up once, and most columns of a count repeat.
    vector.isRepeating =
        Arrays.equals(codes, first, first + rows - 1, codes, first + 1, first + rows);
    for (int row = 0; row < (vector.isRepeating ? 1 : rows); row++) {
      int code = codes[first + row];
      if (code == TextColumn.NULL) {
        setNull(vector, row);
      } else {
        vector.setRef(row, dictionary.bytes(), dictionary.start(code), dictionary.length(code));
      }
    }
  }

  /**
   * Dates and timestamps use the proleptic calendar, and ORC converts them to Hive's hybrid one.
   */
  private static void parse(Dictionary strings, int code, ColumnVector vector, int row) {
    switch (vector) {
      case DecimalColumnVector decimals ->
          decimals.vector[row].setFromBytes(
              strings.bytes(), strings.start(code), strings.length(code));
      case DoubleColumnVector numbers ->
          numbers.vector[row] = Double.parseDouble(strings.string(code));
      case DateColumnVector days ->
          days.setUsingProlepticCalendar(true).vector[row] =
              LocalDate.parse(strings.string(code)).toEpochDay();
      case TimestampColumnVector times -> {
        LocalDateTime time = Casts.time(strings.string(code));
        times.setUsingProlepticCalendar(true).setIsUTC(true);
        times.time[row] = time.toInstant(ZoneOffset.UTC).toEpochMilli();
        times.nanos[row] = time.get(ChronoField.NANO_OF_SECOND);
      }
      default -> ((LongColumnVector) vector).vector[row] = Casts.wholeNumber(strings.string(code));
    }
  }

  private static void setNull(ColumnVector vector, int row) {
    vector.noNulls = false;
    vector.isNull[row] = true;
  }
}
