package io.footfall.pipeline.transfer;

import io.footfall.pipeline.session.RunContext;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.copy.ColumnMapping;
import io.footfall.transforms.copy.Folder;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.parquet.ParquetFiles;
import io.footfall.transforms.format.text.TextFiles;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.text.Compression;
import io.footfall.transforms.text.Delimited;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * An import into a directory.
 *
 * @param text absent for Parquet
 */
public record IntoFolder(String directory, Optional<Delimited> text, Existing existing)
    implements Import.Target {
  /** The action for a directory that already exists. */
  public enum Existing {
    REFUSE,
    APPEND,
    REPLACE
  }

  @Override
  public void fill(RunContext context, JdbcScan source, Import.Copying copying) throws IOException {
    Path path = Storage.qualified(directory);
    checkIsNotAncestorOfHome(path);
    List<Field> fields = text.isPresent() ? source.fieldsOfLines() : source.fields();
    try (Folder output = Folder.open(path)) {
      if (existing == Existing.REFUSE && Storage.exists(path)) {
        throw ErrorCode.TARGET_EXISTS.toException(
            "%s exists already. Add --append or --delete-target-dir, or name another --target-dir.",
            path);
      }
      FileFormat files =
          text.<FileFormat>map(delimited -> new TextFiles(delimited, Compression.NONE))
              .orElse(ParquetFiles.SNAPPY);
      WriteResult writeResult =
          copying.into(
              ColumnMapping.of(fields, output.format(fields, files), Map.of()),
              output.scratchDirectory());
      if (existing == Existing.APPEND) {
        output.append(writeResult);
      } else {
        output.replace(writeResult);
      }
    }
  }

  /** An unset shell variable can turn the target path into one of its ancestors. */
  private void checkIsNotAncestorOfHome(Path path) throws IOException {
    for (Path protectedPath :
        List.of(Storage.of(path).getHomeDirectory(), Storage.of(path).getWorkingDirectory())) {
      if (path.isRoot()
          || (existing == Existing.REPLACE && (protectedPath + "/").startsWith(path + "/"))) {
        throw ErrorCode.INVALID_FLAG_VALUE.toException(
            "--target-dir %s holds your home or working directory. Name one for this table alone.",
            path);
      }
    }
  }
}
