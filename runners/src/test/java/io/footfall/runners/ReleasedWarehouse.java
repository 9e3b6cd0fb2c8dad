package io.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.testdata.Directories;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TBase;
import org.apache.thrift.TDeserializer;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TJSONProtocol;
import org.jspecify.annotations.Nullable;

/**
 * Restores the archive that {@link ReleasedWarehouseRecorder} wrote, with plain file, Thrift and
 * JDBC calls. No product code takes part, so all metadata is as the release computed it.
 *
 * <p>The archive holds the warehouse directory and the input logs with their modification times,
 * which are part of the app logs' digests. {@code dump/} holds the metastore's objects, one per
 * line in Thrift's JSON protocol, and the source and target databases as {@link TableDump}s.
 */
final class ReleasedWarehouse implements AutoCloseable {
  static final String ARCHIVE = "released-warehouse.zip";
  static final String PREFIX = "released";
  static final List<LocalDate> DAYS =
      List.of(LocalDate.of(2019, 6, 29), LocalDate.of(2019, 6, 30), LocalDate.of(2019, 7, 1));

  /** Replaces the absolute path of the warehouse directory in the metastore's locations. */
  static final String WAREHOUSE_PLACEHOLDER = "${warehouse}";

  /**
   * The same for every restore in a JVM, because the Hive databases are reused: their names are
   * part of stored digests, and dropping one needs BoneCP, which is not on the class path.
   */
  private static final Path WAREHOUSE_PARENT = Directories.createTemporary("released");

  private final FootfallFixture fixture = SharedMetastore.createFixture();
  private final List<String> hiveDatabases = new ArrayList<>();

  /** A MySQL table, or a view with no {@code columns} and no {@code rows}. */
  record TableDump(
      String name, String ddl, List<String> columns, List<List<@Nullable String>> rows) {}

  /**
   * Returns a fixture with the archive's contents, and its clock on the day after {@link #DAYS}.
   */
  FootfallFixture restore() throws IOException, TException {
    fixture.set("visits.prefix", PREFIX).setToday(DAYS.getLast().plusDays(1).toString());
    fixture.set("warehouse.dir", WAREHOUSE_PARENT.resolve("warehouse"));
    extractArchive();
    restoreMetastore();
    restoreTables("source.json", fixture.chat());
    restoreTables("target.json", fixture.bi());
    return fixture;
  }

  /** The metastore's current tables and partitions, with their locations and parameters. */
  List<Object> readMetadata() {
    return SharedMetastore.call(client -> {
      List<Object> objects = new ArrayList<>();
      for (String database : hiveDatabases) {
        for (String table : client.getAllTables(database)) {
          objects.add(client.getTable(database, table));
          objects.addAll(client.listPartitions(database, table, (short) -1));
        }
      }
      return objects;
    });
  }

  private void extractArchive() throws IOException {
    InputStream resource = requireNonNull(getClass().getResourceAsStream(ARCHIVE), ARCHIVE);
    try (ZipInputStream archive = new ZipInputStream(resource)) {
      for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
        Path parent =
            entry.getName().startsWith("warehouse/") ? WAREHOUSE_PARENT : fixture.directory();
        Path path = parent.resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(path);
        } else {
          Files.copy(archive, path);
          Files.setLastModifiedTime(path, entry.getLastModifiedTime());
        }
      }
    }
  }

  private void restoreMetastore() throws IOException, TException {
    List<Database> databases = readObjects("databases.jsonl", new Database());
    List<Table> tables = readObjects("tables.jsonl", new Table());
    List<Partition> partitions = readObjects("partitions.jsonl", new Partition());
    SharedMetastore.call(client -> {
      for (Database database : databases) {
        if (client.getDatabases(database.getName()).isEmpty()) {
          client.createDatabase(database);
        }
        hiveDatabases.add(database.getName());
      }
      for (Table table : tables) {
        client.createTable(table);
      }
      for (Partition partition : partitions) {
        client.add_partition(partition);
      }
      return partitions;
    });
  }

  private <T extends TBase<T, ?>> List<T> readObjects(String name, T prototype)
      throws IOException, TException {
    TDeserializer deserializer = new TDeserializer(new TJSONProtocol.Factory());
    List<T> objects = new ArrayList<>();
    for (String line : Files.readAllLines(resolveDump(name))) {
      T object = prototype.deepCopy();
      String json = line.replace(WAREHOUSE_PLACEHOLDER, fixture.warehouse().toString());
      deserializer.deserialize(object, json.getBytes(UTF_8));
      objects.add(object);
    }
    return objects;
  }

  private void restoreTables(String name, TestDatabase database) throws IOException {
    for (TableDump table :
        new ObjectMapper().readValue(resolveDump(name).toFile(), TableDump[].class)) {
      database.execute(table.ddl());
      if (!table.rows().isEmpty()) {
        database.insert(table.name(), table.columns(), table.rows());
      }
    }
  }

  private Path resolveDump(String name) {
    return fixture.directory().resolve("dump").resolve(name);
  }

  @Override
  public void close() {
    try (fixture) {
      SharedMetastore.call(client -> {
        for (String database : hiveDatabases) {
          for (String table : client.getAllTables(database)) {
            client.dropTable(
                database, table, /* deleteData= */ false, /* ignoreUnknownTab= */ false);
          }
        }
        return hiveDatabases;
      });
    } finally {
      Directories.delete(WAREHOUSE_PARENT);
    }
  }
}
