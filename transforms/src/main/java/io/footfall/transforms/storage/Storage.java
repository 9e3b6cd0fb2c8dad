package io.footfall.transforms.storage;

import io.footfall.transforms.failure.FootfallException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.jspecify.annotations.Nullable;

/** Hadoop's file systems, as the files on the class path and any {@link Overrides} define them. */
public final class Storage {
  /** The directory in each table, and in the warehouse, that Hive and Spark do not read. */
  public static final String HIDDEN = "_footfall";

  private static final Configuration CONFIGURATION = new Configuration();
  private static final Map<String, String> OVERRIDES = new HashMap<>();
  private static final LocalFiles LOCAL = new LocalFiles();

  static {
    ServiceLoader.load(Overrides.class, Storage.class.getClassLoader())
        .forEach(overrides -> OVERRIDES.putAll(overrides.settings()));
    OVERRIDES.forEach(CONFIGURATION::set);
    try {
      LOCAL.initialize(LOCAL.getUri(), CONFIGURATION);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Storage() {}

  /**
   * Settings for Hadoop and Hive that win over their files, such as those that a runner was given.
   * {@link ServiceLoader} finds them, so every worker has them before it opens its first file.
   */
  public interface Overrides {
    Map<String, String> settings();
  }

  /** The {@link Overrides}, for a library that reads the configuration files itself. */
  public static Map<String, String> getOverrides() {
    return Map.copyOf(OVERRIDES);
  }

  public static Configuration configuration() {
    return CONFIGURATION;
  }

  /** A configuration with {@link LocalFiles}, for a library that opens files itself. */
  public static Configuration forLibraries() {
    Configuration configuration = new Configuration(CONFIGURATION);
    configuration.set("fs.file.impl", LocalFiles.class.getName());
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    return configuration;
  }

  /**
   * A path as Hadoop's own commands take it: without a scheme, it is on the default file system.
   */
  public static Path qualified(String typed) throws IOException {
    Path path = new Path(typed);
    return of(path).makeQualified(path);
  }

  /**
   * The files that a pattern matches, and those in and below the directories that it does. A path
   * that exists is no pattern.
   */
  public static List<FileStatus> matching(Path pattern) throws IOException {
    if (exists(pattern)) {
      return dataFiles(pattern);
    }
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus match : glob(pattern)) {
      if (!wildcardMatchesHidden(pattern, match.getPath())) {
        files.addAll(dataFiles(match.getPath()));
      }
    }
    return files;
  }

  private static FileStatus[] glob(Path pattern) throws IOException {
    try {
      return Objects.requireNonNullElse(of(pattern).globStatus(pattern), new FileStatus[0]);
    } catch (IllegalArgumentException e) {
      throw FootfallException.refused(
          "Hadoop can't match %s among names that hold a colon: %s. Name the directory without wildcards, or rename the file.",
          pattern, FootfallException.reason(e));
    }
  }

  private static boolean wildcardMatchesHidden(@Nullable Path pattern, @Nullable Path match) {
    return pattern != null
        && match != null
        && ((isHidden(match) && !isHidden(pattern))
            || wildcardMatchesHidden(pattern.getParent(), match.getParent()));
  }

  private static boolean isHidden(Path path) {
    return path.getName().startsWith("_") || path.getName().startsWith(".");
  }

  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  public static FileSystem of(Path path) throws IOException {
    return isLocal(path) ? LOCAL : path.getFileSystem(CONFIGURATION);
  }

  /** The entries of {@code directory}, sorted by name. Empty if it is absent. */
  public static List<FileStatus> list(Path directory) throws IOException {
    try {
      return Arrays.stream(of(directory).listStatus(directory)).sorted().toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  /**
   * A file, or the files in a directory and below it. As in Hive, a name that starts with _ or . is
   * hidden.
   */
  public static List<FileStatus> dataFiles(Path path) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus entry : list(path)) {
      if (!isHidden(entry.getPath())) {
        files.addAll(entry.isDirectory() ? dataFiles(entry.getPath()) : List.of(entry));
      }
    }
    return files;
  }

  public static boolean exists(Path path) throws IOException {
    return of(path).exists(path);
  }

  /** Fails unless a directory, or the nearest one above it that exists, can be written to. */
  public static void checkWritable(Path directory) throws IOException {
    if (!exists(directory)) {
      checkWritable(directory.getParent());
    } else if (!isLocal(directory)) {
      of(directory).access(directory, FsAction.WRITE_EXECUTE);
    } else if (!LOCAL.pathToFile(directory).canWrite()) {
      throw new IOException(directory + " can't be written to");
    }
  }

  public static byte[] read(Path file) throws IOException {
    try (InputStream in = of(file).open(file)) {
      return in.readAllBytes();
    }
  }

  /**
   * Writes a small file under a hidden name and renames it, so that no reader sees partial content.
   * The next write overwrites what a failed one leaves under the hidden name.
   */
  public static void write(Path file, byte[] content) throws IOException {
    Path hidden = new Path(file.getParent(), "." + file.getName() + ".part");
    try (OutputStream out = of(file).create(hidden)) {
      out.write(content);
    }
    delete(file);
    move(hidden, file);
  }

  /** Like {@link #write}, but replaces the old content atomically. */
  public static void replace(Path file, byte[] content) throws IOException {
    Path hidden = new Path(file.getParent(), "." + file.getName());
    write(hidden, content);
    if (isLocal(file)) {
      LOCAL.rename(hidden, file);
    } else {
      FileContext.getFileContext(file.toUri(), CONFIGURATION)
          .rename(hidden, file, Options.Rename.OVERWRITE);
    }
  }

  /** Renames {@code from} to the unused path {@code to}, whose parent is created if necessary. */
  public static void move(Path from, Path to) throws IOException {
    of(to).mkdirs(to.getParent());
    if (!of(from).rename(from, to)) {
      throw new IOException("Can't rename " + from + " to " + to);
    }
  }

  public static void delete(Path path) throws IOException {
    of(path).delete(path, true);
  }

  public static void deleteIfEmpty(Path directory) throws IOException {
    if (list(directory).isEmpty()) {
      delete(directory);
    }
  }

  /**
   * A unique temporary path for this user, on the default file system so that workers can access
   * it.
   */
  public static Path temporaryDirectory() throws IOException {
    Path home = FileSystem.get(CONFIGURATION).getHomeDirectory();
    return new Path(
        isLocal(home) ? qualified(System.getProperty("java.io.tmpdir")) : home,
        ".footfall-" + uniqueName());
  }

  /** A random string of 16 hexadecimal digits. */
  public static String uniqueName() {
    UUID random = UUID.randomUUID();
    return HexFormat.of()
        .toHexDigits(random.getMostSignificantBits() ^ random.getLeastSignificantBits());
  }
}
