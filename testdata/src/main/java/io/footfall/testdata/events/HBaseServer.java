package io.footfall.testdata.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import io.footfall.testdata.Directories;
import io.footfall.testdata.server.SqlServer;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A real HBase with its ZooKeeper, on loopback, in a child JVM that ends with this one at the
 * latest.
 */
public final class HBaseServer implements AutoCloseable {
  private static final Path JARS =
      Path.of(System.getProperty("footfall.root", "."), "testdata/target/hbase");
  private static @Nullable HBaseServer shared;

  private final Path directory = Directories.createTemporary("hbase");
  private final int port = SqlServer.findFreePort();
  private final Process process;
  private final Connection connection;

  public HBaseServer() throws IOException {
    Configuration settings = new Configuration(false);
    settings.set("hbase.tmp.dir", directory.toString());
    settings.set("hbase.rootdir", directory.resolve("data").toUri().toString());
    settings.set("hbase.zookeeper.quorum", "127.0.0.1");
    settings.setInt("hbase.zookeeper.property.clientPort", port);
    settings.setBoolean("hbase.unsafe.stream.capability.enforce", false);
    settings.set("hbase.wal.provider", "filesystem");
    settings.set("hbase.master.hostname", "localhost");
    settings.set("hbase.unsafe.regionserver.hostname", "localhost");
    for (String server : List.of("master", "regionserver")) {
      settings.set("hbase." + server + ".ipc.address", "127.0.0.1");
      settings.setInt("hbase." + server + ".port", 0);
      settings.setInt("hbase." + server + ".info.port", -1);
    }
    try (OutputStream out = Files.newOutputStream(directory.resolve("hbase-site.xml"))) {
      settings.writeXml(out);
    }
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx3g",
                "@" + JARS.resolve("../../../.mvn/jvm.config"),
                "-XX:TieredStopAtLevel=4",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-cp",
                directory + File.pathSeparator + JARS.resolve("*"),
                "org.apache.hadoop.hbase.master.HMaster",
                "start")
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    Configuration client = HBaseConfiguration.create();
    client.set("hbase.zookeeper.quorum", quorum());
    connection = ConnectionFactory.createConnection(client);
    awaitMaster();
  }

  /** One server for all the tests of a JVM. */
  public static synchronized HBaseServer shared() throws IOException {
    if (shared == null) {
      shared = new HBaseServer();
    }
    return shared;
  }

  private void awaitMaster() throws IOException {
    Instant deadline = Instant.now().plusSeconds(180);
    while (true) {
      try (Admin admin = connection.getAdmin()) {
        var _ = admin.listTableNames();
        return;
      } catch (IOException notYet) {
        if (!process.isAlive() || Instant.now().isAfter(deadline)) {
          throw new IOException(
              "HBase did not start:\n" + Files.readString(directory.resolve("log")), notYet);
        }
      }
    }
  }

  public String quorum() {
    return "127.0.0.1:" + port;
  }

  /** Creates a table with the family {@code log}, and a new region at noon of each of some days. */
  public void create(String table, List<LocalDate> splits) throws IOException {
    create(table, splits, 1);
  }

  /** The same, with each region in several copies. */
  public void create(String table, List<LocalDate> splits, int copies) throws IOException {
    byte[][] keys =
        splits.stream()
            .map(day -> bytes("" + day.atTime(12, 0).toInstant(TrackedEvent.ZONE).toEpochMilli()))
            .toArray(byte[][]::new);
    try (Admin admin = connection.getAdmin()) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(TableName.valueOf(table))
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of("log"))
              .setRegionReplication(copies)
              .build(),
          keys);
    }
  }

  /** Of the events with one row key, that whose line sorts last stays. */
  public void put(String table, List<TrackedEvent> events) throws IOException {
    Map<String, Map<String, String>> rows = new HashMap<>();
    events.stream()
        .collect(
            toMap(
                TrackedEvent::rowKey,
                event -> event,
                BinaryOperator.maxBy(Comparator.comparing(TrackedEvent::line))))
        .forEach((key, event) -> rows.put(key, event.cells()));
    putRows(table, rows);
  }

  public void putRows(String table, Map<String, Map<String, String>> rows) throws IOException {
    try (BufferedMutator writer = connection.getBufferedMutator(TableName.valueOf(table))) {
      for (Map.Entry<String, Map<String, String>> row : rows.entrySet()) {
        Put put = new Put(bytes(row.getKey()));
        row.getValue()
            .forEach(
                (qualifier, value) -> put.addColumn(bytes("log"), bytes(qualifier), bytes(value)));
        writer.mutate(put);
      }
    }
  }

  /** Moves a table's rows from memory to files, where those of a past day are. */
  public void flush(String table) throws IOException {
    try (Admin admin = connection.getAdmin()) {
      admin.flush(TableName.valueOf(table));
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    Directories.delete(directory);
  }
}
