package io.footfall.transforms.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Bytes;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Field;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the rows of {@link Delimited} text that start within a byte range of a file. */
public final class DelimitedReader implements Closeable {
  private static final byte[] SQOOPS_NULL = "null".getBytes(UTF_8);

  private final Delimited format;
  private final Records records;
  private final long end;
  private final int width;
  private final List<RequestedColumn> requested = new ArrayList<>();
  private final Bytes value = new Bytes();

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record RequestedColumn(
      Field field, int position, byte[] marker, boolean isString, boolean isBinary) {}

  /** A compressed file is not splittable, so the split at offset 0 reads all of it. */
  public DelimitedReader(
      TextFile file,
      long offset,
      long length,
      Delimited format,
      List<String> columns,
      List<Field> fields)
      throws IOException {
    boolean plain = Compression.of(file.name()) == Compression.NONE;
    this.format = format;
    this.width = columns.size();
    this.records = new Records(file, plain ? offset : 0, format);
    this.end = plain ? offset + length : offset == 0 ? Long.MAX_VALUE : -1;
    for (Field field : fields) {
      int position = columns.indexOf(field.name());
      requested.add(
          new RequestedColumn(
              field,
              position,
              format.nullOf(field),
              field.type().isString(),
              Delimited.isBinary(field)));
    }
    if (plain && offset > 0) {
      records.next(); // It belongs to the previous split.
    }
  }

  /** Adds the next row, if there is one. */
  public boolean addRow(BlockBuilder into) throws IOException {
    boolean strict = format.dialect() == Delimited.Dialect.SQOOP;
    do {
      if (records.offset() > end || !records.next()) {
        return false;
      }
    } while (strict && width > 1 && records.fields() == 1 && records.end(0) == 0);
    // In Hive a short line lacks the columns that were added to its table later.
    if (records.fields() > width || (strict && records.fields() < width)) {
      throw records.malformed("has " + records.fields() + " fields, not " + width);
    }
    for (int i = 0; i < requested.size(); i++) {
      RequestedColumn column = requested.get(i);
      boolean present = column.position < records.fields() && load(column);
      if (present) {
        add(column, i, into);
      } else if (column.field.isText()) {
        into.text(i).addNull();
      } else {
        into.numbers(i).addNull();
      }
    }
    return true;
  }

  /** Takes a field out of its quotes and escapes, and returns false if it is NULL. */
  private boolean load(RequestedColumn column) {
    byte[] bytes = records.bytes();
    int from = records.start(column.position);
    int to = records.end(column.position);
    boolean quoted =
        to - from >= 2 && bytes[from] == format.quote() && bytes[to - 1] == format.quote();
    if (quoted) {
      from++;
      to--;
    }
    if (Arrays.equals(bytes, from, to, column.marker, 0, column.marker.length)) {
      return false;
    }
    value.size(0);
    for (int at = from; at < to; at++) {
      byte b = bytes[at];
      if (at + 1 < to
          && (b == format.escape() || (quoted && b == format.quote() && bytes[at + 1] == b))) {
        b = bytes[++at];
        if (format.dialect() != Delimited.Dialect.HIVE
            && b != format.separator()
            && (b == 'n' || b == 'r')) {
          b = (byte) (b == 'n' ? '\n' : '\r');
        }
      }
      value.add(b);
    }
    boolean escapedMarker =
        format.dialect() == Delimited.Dialect.SQOOP && value.holds(column.marker);
    return !escapedMarker
        && (column.isString || column.isBinary || !(value.size() == 0 || value.holds(SQOOPS_NULL)));
  }

  private void add(RequestedColumn column, int position, BlockBuilder into) {
    if (column.field.isText() && !column.isBinary) {
      into.text(position).add(value.elements(), 0, value.size());
      return;
    }
    String text = new String(value.elements(), 0, value.size(), UTF_8);
    try {
      if (column.isBinary) {
        into.text(position).addBytes(format.decode(text));
      } else {
        into.numbers(position).add(Casts.wholeNumber(text));
      }
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw records.malformed(
          "has '%.40s' for %s, which is not a valid %s"
              .formatted(text, column.field.name(), column.field.type().hiveName()));
    }
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
