package io.footfall.transforms.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.format.RowSink;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet, through {@code parquet-mr}. Columns are found by name. */
public record ParquetFiles(String codec) implements FileFormat {
  public static final ParquetFiles SNAPPY = new ParquetFiles("SNAPPY");

  /** Whether {@code file} starts and ends with Parquet's magic number. */
  public static boolean isParquet(DataFile file) throws IOException {
    byte[] magic = "PAR1".getBytes(UTF_8);
    byte[] start = new byte[magic.length];
    byte[] end = new byte[magic.length];
    try (FSDataInputStream in = Storage.of(file.path()).open(file.path())) {
      in.read(0, start, 0, start.length);
      in.read(Math.max(0, file.bytes() - end.length), end, 0, end.length);
    }
    return Arrays.equals(start, magic) && Arrays.equals(end, magic);
  }

  /** The columns that a file has, with their names in lower case. */
  public static List<Field> columnsOf(DataFile file) throws IOException {
    return ParquetReader.columnsOf(file);
  }

  @Override
  public String extension() {
    return "parquet";
  }

  @Override
  public Writer create(Path file, List<Field> columns) throws IOException {
    return new ParquetWriter(file, columns, CompressionCodecName.fromConf(codec));
  }

  @Override
  public void read(FileSplit split, List<String> columns, RowSink sink) throws IOException {
    ParquetReader.read(split, sink);
  }

  @Override
  public long rows(DataFile file, List<String> columns) throws IOException {
    return ParquetReader.rows(file);
  }
}
