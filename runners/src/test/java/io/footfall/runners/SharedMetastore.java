package io.footfall.runners;

import io.footfall.testdata.Directories;
import io.footfall.testdata.hive.RemoteMetastore;
import io.footfall.testdata.server.SqlServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/**
 * One Thrift metastore for all tests of a JVM. It avoids starting Derby for each run, and lets a
 * test inspect or modify a warehouse at any time.
 */
final class SharedMetastore {
  private static final AtomicInteger FIXTURE_COUNT = new AtomicInteger();
  static final RemoteMetastore SERVER = start();

  interface Call<T> {
    T on(HiveMetaStoreClient client) throws TException;
  }

  private SharedMetastore() {}

  /**
   * Creates a fixture whose Hive databases have a unique prefix and are stored in its directory.
   */
  static FootfallFixture createFixture() {
    return createFixture(SqlServer.shared());
  }

  static FootfallFixture createFixture(SqlServer server) {
    return new FootfallFixture(server)
        .set("warehouse.metastore", SERVER.uri())
        .set("visits.prefix", "test" + FIXTURE_COUNT.incrementAndGet());
  }

  /** A fixture that has only the events job, with logs in its own directory. */
  static FootfallFixture createEventsFixture(SqlServer server) {
    FootfallFixture fixture = createFixture(server);
    return fixture
        .set("events.database", fixture.prefix() + "_events")
        .set("events.logs", "\"*.log*\"")
        .set("events.target", "bi")
        .withoutVisits();
  }

  /** A table's definition. Its name lacks the prefix: {@code dwd.visit_consult_dwd}. */
  static Table getTable(FootfallFixture fixture, String name) {
    String[] parts = name.split("\\.", 2);
    return call(client -> client.getTable(fixture.prefix() + "_" + parts[0], parts[1]));
  }

  static void alterTable(FootfallFixture fixture, String name, Consumer<Table> change) {
    Table table = getTable(fixture, name);
    change.accept(table);
    call(client -> {
      client.alter_table(table.getDbName(), table.getTableName(), table);
      return table;
    });
  }

  /** Drops the partitions whose names hold some text, as {@code DROP PARTITION} does. */
  static void dropPartitions(FootfallFixture fixture, String name, String text) {
    Table table = getTable(fixture, name);
    String database = table.getDbName();
    call(client -> {
      for (String each : client.listPartitionNames(database, table.getTableName(), (short) -1)) {
        if (each.contains(text)) {
          client.dropPartition(database, table.getTableName(), each, true);
        }
      }
      return table;
    });
  }

  /** The data files in a partition's default directory. */
  static List<Path> listDataFiles(FootfallFixture fixture, String name, String partition) {
    Path directory =
        fixture.warehouse().resolve(fixture.prefix() + "_" + name.replace(".", ".db/"));
    try (Stream<Path> files = Files.list(directory.resolve(partition))) {
      return files.filter(file -> file.getFileName().toString().matches("[^._].*")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T call(Call<T> call) {
    return call(SERVER.uri(), call);
  }

  /** Runs {@code call} on a new client of the metastore at {@code uri}. */
  static <T> T call(String uri, Call<T> call) {
    HiveConf settings = new HiveConf();
    settings.setVar(HiveConf.ConfVars.METASTOREURIS, uri);
    try {
      HiveMetaStoreClient client = new HiveMetaStoreClient(settings);
      try {
        return call.on(client);
      } finally {
        client.close();
      }
    } catch (TException e) {
      throw new IllegalStateException(e);
    }
  }

  private static RemoteMetastore start() {
    Path directory = Directories.createTemporary("metastore");
    RemoteMetastore server = RemoteMetastore.start(directory);
    Runnable stop =
        () -> {
          server.close();
          Directories.delete(directory);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    return server;
  }
}
