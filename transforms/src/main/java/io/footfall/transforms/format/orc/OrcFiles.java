package io.footfall.transforms.format.orc;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.format.RowSink;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;

/** ORC, through {@code orc-core}. */
public record OrcFiles(CompressionKind codec) implements FileFormat {
  /** ORC allocates a buffer per stream, and at the default size these exceed a day's data. */
  public static final int BUFFER_BYTES = 32 << 10;

  @Override
  public String extension() {
    return "orc";
  }

  @Override
  public Writer create(Path file, List<Field> columns) {
    return new OrcWriter(file, columns, codec);
  }

  @Override
  public void read(FileSplit split, List<String> columns, RowSink sink) throws IOException {
    OrcReader.read(split, columns, sink);
  }

  @Override
  public long rows(DataFile file, List<String> columns) throws IOException {
    return OrcReader.rows(file);
  }
}
