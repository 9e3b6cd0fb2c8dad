package io.footfall.transforms.format;

import io.footfall.transforms.storage.Digest;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A file of rows in a partition. */
public record DataFile(String location, long bytes, long modified) implements Serializable {
  private static final Pattern OWN_FILE_NAME = Pattern.compile("(.+)\\.[0-9a-f]{16}\\.[a-z]+");

  /** A unique file name for one attempt of the task {@code taskName}. */
  public static String newName(String taskName, String extension) {
    return taskName + "." + Storage.uniqueName() + "." + extension;
  }

  /** The files that Hive reads in a directory and below it. */
  public static List<DataFile> list(Path directory) throws IOException {
    return among(Storage.dataFiles(directory));
  }

  /** The non-empty ones of {@code files}. */
  public static List<DataFile> among(List<FileStatus> files) {
    return files.stream()
        .filter(file -> file.getLen() > 0)
        .map(file ->
            new DataFile(file.getPath().toString(), file.getLen(), file.getModificationTime()))
        .toList();
  }

  public static long totalBytes(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::bytes).sum();
  }

  public static String digest(List<DataFile> files) {
    return Digest.of(files.stream().map(DataFile::getIdentity).sorted().toList());
  }

  public Path path() {
    return new Path(location);
  }

  /** The name of the task that wrote this file, if Footfall wrote it. */
  public Optional<String> shard() {
    Matcher name = OWN_FILE_NAME.matcher(path().getName());
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }

  /**
   * Hive reuses file names, so its files are identified by modification time too. Footfall's names
   * are unique, so their identity survives a copy.
   */
  private String getIdentity() {
    return path().getName() + " " + bytes + (shard().isPresent() ? "" : " " + modified);
  }
}
