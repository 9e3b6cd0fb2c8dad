package io.footfall.runners;

import static io.footfall.runners.ReleasedWarehouse.DAYS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.runners.AllJobs.Job;
import io.footfall.runners.ReleasedWarehouse.TableDump;
import io.footfall.testdata.cluster.Program;
import io.footfall.testdata.hive.RemoteMetastore;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.TSerializer;
import org.apache.thrift.protocol.TJSONProtocol;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Records the archive of {@link ReleasedWarehouse} with the launcher of a release. No build runs
 * it, because its name does not end in {@code Test}.
 *
 * <pre>
 * mvn -pl runners -am test -Dtest=ReleasedWarehouseRecorder -Dfootfall.launcher=RELEASE/bin/footfall
 * </pre>
 */
class ReleasedWarehouseRecorder {
  /** A whole second, which is the precision of a ZIP entry's modification time. */
  private static final FileTime LOG_TIME = FileTime.from(Instant.parse("2019-07-01T16:00:00Z"));

  @AutoClose
  private final FootfallFixture fixture =
      new FootfallFixture().set("visits.prefix", ReleasedWarehouse.PREFIX);

  @Test
  void recordArchive() throws IOException, InterruptedException {
    String launcher = requireNonNull(System.getProperty("footfall.launcher"), "footfall.launcher");
    AllJobs jobs = new AllJobs(fixture);
    DAYS.forEach(jobs::addInput);
    for (Path path : listTrees("collector", "applogs")) {
      Files.setLastModifiedTime(path, LOG_TIME);
    }

    for (Job job : Job.values()) {
      String arguments = job.command + " --from " + DAYS.getFirst() + " --to " + DAYS.getLast();
      Stream<String> command = Stream.concat(Stream.of(launcher), Stream.of(arguments.split(" ")));
      Program.run(fixture.directory(), command.toArray(String[]::new)).exits(0);
    }

    dumpMetastore();
    dumpTables(fixture.chat(), "source.json");
    dumpTables(fixture.bi(), "target.json");
    writeArchive();
  }

  private void dumpMetastore() {
    try (RemoteMetastore metastore = RemoteMetastore.start(fixture.warehouse())) {
      SharedMetastore.call(
          metastore.uri(),
          client -> {
            List<TBase<?, ?>> databases = new ArrayList<>();
            List<TBase<?, ?>> tables = new ArrayList<>();
            List<TBase<?, ?>> partitions = new ArrayList<>();
            for (String database : client.getDatabases(ReleasedWarehouse.PREFIX + "*")) {
              databases.add(client.getDatabase(database));
              for (String table : client.getAllTables(database)) {
                tables.add(client.getTable(database, table));
                partitions.addAll(client.listPartitions(database, table, (short) -1));
              }
            }
            dumpObjects(databases, "databases.jsonl");
            dumpObjects(tables, "tables.jsonl");
            dumpObjects(partitions, "partitions.jsonl");
            return databases;
          });
    }
  }

  private void dumpObjects(List<TBase<?, ?>> objects, String name) throws TException {
    TSerializer serializer = new TSerializer(new TJSONProtocol.Factory());
    StringBuilder lines = new StringBuilder();
    for (TBase<?, ?> object : objects) {
      lines.append(new String(serializer.serialize(object), UTF_8)).append('\n');
    }
    String warehouse = fixture.warehouse().toString();
    fixture.write(
        "dump/" + name,
        lines.toString().replace(warehouse, ReleasedWarehouse.WAREHOUSE_PLACEHOLDER));
  }

  private void dumpTables(TestDatabase database, String name) throws IOException {
    List<TableDump> tables = new ArrayList<>();
    List<TableDump> views = new ArrayList<>();
    for (List<@Nullable String> row : database.query("SHOW FULL TABLES")) {
      String table = requireNonNull(row.get(0));
      // The definer is an account of this server, and MariaDB's default collation varies by
      // version.
      String ddl =
          requireNonNull(database.query("SHOW CREATE TABLE " + table).getFirst().get(1))
              .replaceAll(" DEFINER=\\S+| COLLATE[= ]utf8mb4_uca1400_ai_ci", "");
      if ("VIEW".equals(row.get(1))) {
        views.add(new TableDump(table, ddl, List.of(), List.of()));
      } else {
        List<String> columns =
            database.query("SHOW COLUMNS FROM " + table).stream()
                .map(column -> requireNonNull(column.get(0)))
                .toList();
        tables.add(new TableDump(table, ddl, columns, database.query("SELECT * FROM " + table)));
      }
    }
    tables.addAll(views);
    fixture.write(
        "dump/" + name,
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(tables));
  }

  private void writeArchive() throws IOException {
    Path file =
        Path.of(System.getProperty("footfall.root"), "runners/src/test/resources")
            .resolve("io/footfall/runners/" + ReleasedWarehouse.ARCHIVE);
    Files.createDirectories(file.getParent());
    try (ZipOutputStream archive = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Path path : listTrees("applogs", "collector", "dump", "warehouse")) {
        String name = fixture.directory().relativize(path).toString();
        // Derby's files hold absolute paths, and the lock file a host name and process id.
        if (name.matches("warehouse/(metastore_db.*|.*derby\\.log|_footfall/lock)")) {
          continue;
        }
        if (Files.isDirectory(path)) {
          archive.putNextEntry(new ZipEntry(name + "/"));
          continue;
        }
        byte[] content = Files.readAllBytes(path);
        assertThat(new String(content, ISO_8859_1))
            .as(name)
            .doesNotContain(fixture.directory().toString(), fixture.bi().password());
        archive.putNextEntry(
            new ZipEntry(name).setLastModifiedTime(Files.getLastModifiedTime(path)));
        archive.write(content);
      }
    }
  }

  /** Lists the named directories of the fixture and their descendants, parents first. */
  private List<Path> listTrees(String... directories) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String directory : directories) {
      try (Stream<Path> tree = Files.walk(fixture.directory().resolve(directory))) {
        paths.addAll(tree.sorted().toList());
      }
    }
    return paths;
  }
}
