package io.footfall.transforms.format;

import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads and writes the files of one format. */
public interface FileFormat extends Serializable {
  /** The extension of new files, without the dot. */
  String extension();

  Writer create(Path file, List<Field> columns) throws IOException;

  /**
   * Adds the rows that start within {@code split} to {@code sink}.
   *
   * @param columns the names of all the table's columns
   */
  void read(FileSplit split, List<String> columns, RowSink sink) throws IOException;

  /** An open file. */
  interface Writer extends Closeable {
    /** Adds rows, with a column for each of the file's. A null column is NULL in every row. */
    void write(List<@Nullable Column> columns, int rows) throws IOException;

    /** The writer's own count, once it is closed. */
    long rows();
  }

  /** Reads all of the file, unless the format keeps a count. */
  default long rows(DataFile file, List<String> columns) throws IOException {
    RowSink counter = RowSink.whole(List.of());
    read(new FileSplit(List.of(), file, 0, file.bytes()), columns, counter);
    return counter.rows();
  }
}
