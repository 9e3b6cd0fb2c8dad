package io.footfall.transforms.hcatalog;

import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.format.RowSink;
import io.footfall.transforms.format.orc.OrcFiles;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.jspecify.annotations.Nullable;

/**
 * The ORC files that tasks read and write for a table without a native format. HCatalog converts
 * them from and to the table's own files. The writer refuses values that those would corrupt.
 *
 * @param serdeProperties the properties that Hive passes to {@code serdeClass}
 * @param isLineOriented whether a line break ends a row in the table's files
 */
public record IntermediateFiles(
    String inputFormatClass,
    String outputFormatClass,
    String serdeClass,
    Map<String, String> serdeProperties,
    boolean isLineOriented)
    implements FileFormat {
  /** Uncompressed, so that a file's size estimates the memory that its rows need. */
  static final OrcFiles ORC = new OrcFiles(CompressionKind.NONE);

  /** Refuses a table whose classes are not on the class path. */
  public void checkClassesExist() {
    for (String className : List.of(inputFormatClass, outputFormatClass, serdeClass)) {
      if (Storage.configuration().getClassByNameOrNull(className) == null) {
        throw FootfallException.usage(
            "The table needs the class %s, which is not on the class path. Add its jar.",
            className);
      }
    }
  }

  @Override
  public String extension() {
    return ORC.extension();
  }

  @Override
  public Writer create(Path file, List<Field> columns) throws IOException {
    checkClassesExist();
    RoundTripValidator validator = new RoundTripValidator(this, columns);
    Writer writer = ORC.create(file, columns);
    return new Writer() {
      @Override
      public void write(List<@Nullable Column> values, int rowCount) throws IOException {
        validator.validateRows(values, rowCount);
        writer.write(values, rowCount);
      }

      @Override
      public long rows() {
        return writer.rows();
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }

  @Override
  public void read(FileSplit split, List<String> columns, RowSink sink) throws IOException {
    ORC.read(split, columns, sink);
  }

  @Override
  public long rows(DataFile file, List<String> columns) throws IOException {
    return ORC.rows(file, columns);
  }
}
