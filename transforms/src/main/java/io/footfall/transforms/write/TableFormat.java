package io.footfall.transforms.write;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.orc.OrcFiles;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;

/**
 * What a worker needs to read and write a table's files. An existing table may have more columns
 * than were declared, another order or another codec; this is the table as it is.
 *
 * @param columns with their names in lower case
 * @param keys what it is partitioned by
 * @param workDirectory where this run writes, out of readers' sight
 */
public record TableFormat(
    String table, List<Field> columns, List<Field> keys, FileFormat files, String workDirectory)
    implements Serializable {
  /** For files that belong to no table, and are never published. */
  public static TableFormat scratch(String name, List<Field> fields, Path directory) {
    return new TableFormat(
        name,
        fields.stream()
            .map(field -> new Field(field.name().toLowerCase(Locale.ROOT), field.type(), ""))
            .toList(),
        List.of(),
        new OrcFiles(CompressionKind.NONE),
        directory.toString());
  }

  public List<String> partitionKeys() {
    return Field.names(keys);
  }

  public long rows(DataFile file) {
    try {
      return files.rows(file, Field.names(columns));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
