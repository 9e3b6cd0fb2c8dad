package io.footfall.transforms.metastore;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.storage.LocalFiles;
import io.footfall.transforms.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;

/**
 * The database of an embedded metastore, in {@code metastore_db} of the warehouse directory. Only
 * one process can open it: the run that holds the lock. Readers open a copy.
 */
public final class Derby implements Closeable {
  private static final String DRIVER = "org.apache.derby.jdbc.EmbeddedDriver";
  private static final int COPY_ATTEMPTS = 200;

  private final Path warehouse;
  private final Path database;
  private final boolean copy;

  private Derby(Path warehouse, Path database, boolean copy) {
    this.warehouse = warehouse;
    this.database = database;
    this.copy = copy;
  }

  public static Path getDatabasePath(Path warehouse) {
    return warehouse.resolve("metastore_db");
  }

  /**
   * The database itself. A new one is created elsewhere and renamed, because Derby can't open a
   * partially created one.
   */
  public static Derby forWriting(Path warehouse) throws IOException {
    Path database = getDatabasePath(warehouse);
    if (!Files.exists(database)) {
      Path unfinished = warehouse.resolve(Storage.HIDDEN).resolve("new_metastore_db");
      FileUtils.deleteDirectory(unfinished.toFile());
      runCommand(unfinished, "create");
      runCommand(unfinished, "shutdown");
      Files.move(unfinished, database, StandardCopyOption.ATOMIC_MOVE);
    }
    return new Derby(warehouse, database, false);
  }

  /** A point-in-time copy. Derby recovers it as it would after a crash. */
  public static Derby forReading(Path warehouse) throws IOException {
    Path original = getDatabasePath(warehouse);
    Path copy = getDatabasePath(Files.createTempDirectory("footfall-metastore-"));
    IOException failure = new IOException(original + " changed during every attempt to copy it");
    for (int attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
      try {
        List<String> before = listFileVersions(original);
        FileUtils.deleteDirectory(copy.toFile());
        FileUtils.copyDirectory(
            original.toFile(), copy.toFile(), file -> !file.getName().endsWith(".lck"));
        if (before.equals(listFileVersions(original))) {
          return new Derby(warehouse, copy, true);
        }
      } catch (IOException e) {
        failure = e;
      } catch (UncheckedIOException e) {
        failure = requireNonNull(e.getCause());
      }
    }
    FileUtils.deleteDirectory(copy.resolve("..").normalize().toFile());
    throw failure;
  }

  /**
   * Log files are compared by name only: they are append-only, and Derby ignores a partial record.
   */
  private static List<String> listFileVersions(Path database) throws IOException {
    try (Stream<Path> files = Files.walk(database)) {
      return files
          .map(Path::toFile)
          .map(file ->
              file.getName().matches("log\\d+\\.dat")
                  ? file.getName()
                  : file + " " + file.lastModified())
          .sorted()
          .toList();
    }
  }

  /** Hive's settings for this database. Each call starts a new connection pool. */
  Map<String, String> createHiveProperties() {
    Map<String, String> properties = new HashMap<>();
    properties.put(ConfVars.METASTOREURIS.varname, "");
    properties.put(ConfVars.METASTOREWAREHOUSE.varname, "file:" + warehouse);
    properties.put(ConfVars.METASTORECONNECTURLKEY.varname, "jdbc:derby:" + database);
    properties.put(ConfVars.METASTORE_CONNECTION_DRIVER.varname, DRIVER);
    properties.put(ConfVars.METASTORE_CONNECTION_USER_NAME.varname, "APP");
    // Spark excludes BoneCP, which is Hive's default.
    properties.put(ConfVars.METASTORE_CONNECTION_POOLING_TYPE.varname, "DBCP");
    properties.put(ConfVars.METASTORE_AUTO_CREATE_ALL.varname, "true");
    properties.put(ConfVars.METASTORE_SCHEMA_VERIFICATION.varname, "false");
    properties.put(ConfVars.HIVESTATSAUTOGATHER.varname, "false");
    properties.put("fs.defaultFS", "file:///");
    properties.put("fs.file.impl", LocalFiles.class.getName());
    // Hive keeps its connection pool while its JDO settings are unchanged, but connections from
    // before a shutdown are invalid.
    properties.put("footfall.jdo.opening", Storage.uniqueName());
    return properties;
  }

  private static void runCommand(Path database, String command) throws IOException {
    try {
      new org.apache.derby.jdbc.EmbeddedDriver()
          .connect("jdbc:derby:" + database + ";" + command + "=true", new Properties())
          .close();
    } catch (SQLException e) {
      // Derby reports a shutdown, and one of a database that never opened, as errors.
      if (!Set.of("08006", "XJ004").contains(e.getSQLState())) {
        throw new IOException("Can't " + command + " the metastore's database " + database, e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    runCommand(database, "shutdown");
    if (copy) {
      FileUtils.deleteDirectory(database.resolve("..").normalize().toFile());
    }
  }
}
