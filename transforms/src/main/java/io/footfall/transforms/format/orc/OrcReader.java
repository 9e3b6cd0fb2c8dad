package io.footfall.transforms.format.orc;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.format.RowSink;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.FileFormatException;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Reads some columns of an ORC file. */
final class OrcReader {
  private static final Configuration CONFIGURATION = new Configuration(false);

  private OrcReader() {}

  static long rows(DataFile file) throws IOException {
    try (Reader reader = open(file)) {
      return reader.getNumberOfRows();
    }
  }

  /** Adds the rows of the stripes that start within {@code split}. */
  static void read(FileSplit split, List<String> tableColumns, RowSink output) throws IOException {
    List<Field> fields = output.fields();
    try (Reader reader = open(split.file())) {
      TypeDescription schema = reader.getSchema();
      boolean[] include = new boolean[schema.getMaximumId() + 1];
      include[0] = true;
      int[] columnIndexes = new int[fields.size()];
      for (int i = 0; i < columnIndexes.length; i++) {
        columnIndexes[i] = findColumnIndex(fields.get(i), tableColumns, schema);
        if (columnIndexes[i] >= 0) {
          TypeDescription type = schema.getChildren().get(columnIndexes[i]);
          checkType(fields.get(i), type, split.file());
          include[type.getId()] = true;
        }
      }
      VectorizedRowBatch batch = schema.createRowBatch();
      try (RecordReader batches =
          reader.rows(reader.options().include(include).range(split.offset(), split.length()))) {
        for (boolean hasNext = true;
            hasNext && batches.nextBatch(batch);
            hasNext = output.added(batch.size)) {
          for (int i = 0; i < columnIndexes.length; i++) {
            ColumnVector vector = columnIndexes[i] < 0 ? null : batch.cols[columnIndexes[i]];
            if (!fields.get(i).isText()) {
              addNumbers((LongColumnVector) vector, batch.size, output.builder().numbers(i));
            } else if (vector == null || vector instanceof BytesColumnVector) {
              addText((BytesColumnVector) vector, batch.size, output.builder().text(i));
            } else {
              addAsText(vector, fields.get(i).type(), batch.size, output.builder().text(i));
            }
          }
        }
      }
    }
  }

  private static Reader open(DataFile file) throws IOException {
    try {
      return OrcFile.createReader(
          file.path(),
          OrcFile.readerOptions(CONFIGURATION)
              .filesystem(Storage.of(file.path()))
              .useUTCTimestamp(true)
              .convertToProlepticGregorian(true)
              .maxLength(file.bytes()));
    } catch (IOException | RuntimeException e) {
      // ORC parses the last bytes of a truncated file as a footer, and then throws arbitrary
      // exceptions.
      if (!(e instanceof FileFormatException) && hasOrcTrailer(file)) {
        throw e;
      }
      throw ErrorCode.CORRUPT_FILE.toException(
          "%s is not a complete ORC file. Remove it or load its day again.", file.location());
    }
  }

  /** A complete file starts with ORC's magic number, and ends with it and one more byte. */
  private static boolean hasOrcTrailer(DataFile file) throws IOException {
    byte[] end = new byte[OrcFile.MAGIC.length() + 1];
    try (FSDataInputStream in = Storage.of(file.path()).open(file.path())) {
      in.read(Math.max(OrcFile.MAGIC.length(), file.bytes() - end.length), end, 0, end.length);
    }
    return new String(end, US_ASCII).startsWith(OrcFile.MAGIC);
  }

  /**
   * Finds a column by name. Older files name theirs {@code _col0, _col1, ...}, and a renamed column
   * keeps its old name in files, so a name that the table doesn't know goes by position.
   */
  private static int findColumnIndex(
      Field field, List<String> tableColumns, TypeDescription schema) {
    List<String> names =
        schema.getFieldNames().stream().map(n -> n.toLowerCase(Locale.ROOT)).toList();
    String name = field.name().toLowerCase(Locale.ROOT);
    if (names.contains(name)) {
      return names.indexOf(name);
    }
    int index = tableColumns.indexOf(name);
    return index < names.size() && !tableColumns.contains(names.get(index)) ? index : -1;
  }

  private static void checkType(Field field, TypeDescription type, DataFile file) {
    Field.Type stored = Field.Type.of(type.toString());
    boolean isSame =
        !field.isText()
            ? !stored.isText()
            : field.type().isString() ? stored.isString() : field.type().kind() == stored.kind();
    if (!type.getCategory().isPrimitive()) {
      throw ErrorCode.UNSUPPORTED_TYPE.toException(
          "%s holds %s as %s, and only primitive types can be read. Leave that column out.",
          file.location(), field.name(), type);
    }
    if (!isSame) {
      throw ErrorCode.UNSUPPORTED_TYPE.toException(
          "%s holds %s as %s, not %s. Rewrite its partition with Hive, or load its day again.",
          file.location(), field.name(), type, field.type().hiveName());
    }
  }

  private static void addText(
      @Nullable BytesColumnVector vector, int rows, TextColumn.Builder output) {
    for (int row = 0; row < rows; row++) {
      int index = vector == null || vector.isRepeating ? 0 : row;
      if (vector == null || (!vector.noNulls && vector.isNull[index])) {
        output.addNull();
      } else if (vector.length[index] == 0) {
        // ORC gives no array where a stripe's only value is the empty string.
        output.add("");
      } else {
        output.add(vector.vector[index], vector.start[index], vector.length[index]);
      }
    }
  }

  private static void addNumbers(
      @Nullable LongColumnVector vector, int rows, NumberColumn.Builder output) {
    for (int row = 0; row < rows; row++) {
      int index = vector == null || vector.isRepeating ? 0 : row;
      if (vector == null || (!vector.noNulls && vector.isNull[index])) {
        output.addNull();
      } else {
        output.add(vector.vector[index]);
      }
    }
  }

  private static void addAsText(
      ColumnVector vector, Field.Type type, int rows, TextColumn.Builder output) {
    Field.Kind kind = type.kind();
    for (int row = 0; row < rows; row++) {
      int index = vector.isRepeating ? 0 : row;
      output.add(!vector.noNulls && vector.isNull[index] ? null : formatValue(kind, vector, index));
    }
  }

  private static String formatValue(Field.Kind kind, ColumnVector vector, int index) {
    return switch (kind) {
      case DECIMAL ->
          ((DecimalColumnVector) vector)
              .vector[index].toFormatString(((DecimalColumnVector) vector).scale);
      case FLOAT -> Float.toString((float) ((DoubleColumnVector) vector).vector[index]);
      case DOUBLE -> Double.toString(((DoubleColumnVector) vector).vector[index]);
      case BOOLEAN -> Boolean.toString(((LongColumnVector) vector).vector[index] != 0);
      case DATE -> LocalDate.ofEpochDay(((LongColumnVector) vector).vector[index]).toString();
      default -> {
        TimestampColumnVector times = (TimestampColumnVector) vector;
        long seconds = Math.floorDiv(times.time[index], 1000);
        yield Casts.text(LocalDateTime.ofEpochSecond(seconds, times.nanos[index], ZoneOffset.UTC));
      }
    };
  }
}
