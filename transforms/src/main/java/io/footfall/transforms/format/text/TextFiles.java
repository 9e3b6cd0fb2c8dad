package io.footfall.transforms.format.text;

import io.footfall.transforms.block.Bytes;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.format.RowSink;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.text.Compression;
import io.footfall.transforms.text.Delimited;
import io.footfall.transforms.text.DelimitedReader;
import io.footfall.transforms.text.TextFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Lines of delimited text.
 *
 * @param compression that of new files; stored ones are read as their names say
 */
public record TextFiles(Delimited delimited, Compression compression) implements FileFormat {
  private static final int BYTES_PER_WRITE = 128 << 10;

  /** Whether {@code file} is an index, which Hadoop-LZO stores next to each splittable file. */
  public static boolean isIndex(String file) {
    return file.endsWith(".index");
  }

  @Override
  public String extension() {
    return compression.extension();
  }

  @Override
  public Writer create(Path file, List<Field> columns) throws IOException {
    return new LineWriter(compression.compress(Storage.of(file).create(file)), columns, delimited);
  }

  @Override
  public void read(FileSplit split, List<String> columns, RowSink sink) throws IOException {
    if (isIndex(split.file().location())) {
      return;
    }
    TextFile file = new TextFile(split.file().location(), split.file().bytes());
    try (DelimitedReader reader =
        new DelimitedReader(
            file, split.offset(), split.length(), delimited, columns, sink.fields())) {
      for (boolean hasNext = true; hasNext && reader.addRow(sink.builder()); ) {
        hasNext = sink.added(1);
      }
    }
  }

  private static final class LineWriter implements Writer {
    private final OutputStream out;
    private final List<Field> fields;
    private final Delimited delimited;
    private final Bytes lines = new Bytes();
    private long rows;

    LineWriter(OutputStream out, List<Field> fields, Delimited delimited) {
      this.out = out;
      this.fields = fields;
      this.delimited = delimited;
    }

    @Override
    public void write(List<@Nullable Column> columns, int count) throws IOException {
      TextColumn[] encoded = new TextColumn[columns.size()];
      for (int i = 0; i < encoded.length; i++) {
        Column column = columns.get(i);
        encoded[i] =
            delimited.spell(
                fields.get(i),
                column == null ? TextColumn.repeat(null, count) : Casts.text(column));
      }
      for (int row = 0; row < count; row++, rows++) {
        for (int i = 0; i < encoded.length; i++) {
          Dictionary strings = encoded[i].dictionary();
          int code = encoded[i].codes()[row];
          lines.add(strings.bytes(), strings.start(code), strings.length(code));
          lines.add((byte) (i == encoded.length - 1 ? '\n' : delimited.separator()));
        }
        if (lines.size() >= BYTES_PER_WRITE || row == count - 1) {
          out.write(lines.elements(), 0, lines.size());
          lines.size(0);
        }
      }
    }

    @Override
    public long rows() {
      return rows;
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
