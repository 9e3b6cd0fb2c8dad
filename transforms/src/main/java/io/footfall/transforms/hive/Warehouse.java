package io.footfall.transforms.hive;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.hcatalog.HCatalogTable;
import io.footfall.transforms.metastore.Derby;
import io.footfall.transforms.metastore.Metastore;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.table.TableDefinitions;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hive.common.util.HiveVersionInfo;
import org.jspecify.annotations.Nullable;

/**
 * A metastore, and the directory under which its new databases go.
 *
 * <pre>{@code
 * try (Warehouse warehouse = Warehouse.embedded(Path.of("warehouse"))) {
 *   StoredTable orders = warehouse.open(declaration);
 * }
 * }</pre>
 */
public final class Warehouse implements Closeable {
  private static final DateTimeFormatter RUN_TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** As in Hive's own client. A metastore without direct SQL overflows its stack on 1,000. */
  private static final int PARTITIONS_PER_CALL = 300;

  private final @Nullable Metastore metastore;
  private final Closeable database;
  private final Path root;
  private final String run =
      RUN_TIME.format(Instant.now()) + "_" + Storage.uniqueName().substring(8);

  private PipelineLauncher launcher = PipelineLauncher.onDefaultRunner();
  private OrcWriterKind orcWriter = OrcWriterKind.NATIVE;
  private @Nullable SpoolDirectory spoolDirectory;

  private Warehouse(@Nullable Metastore metastore, Closeable database, Path root) {
    this.metastore = metastore;
    this.database = database;
    this.root = root;
  }

  /**
   * Opens or creates the metastore in {@code directory}. The caller must hold the warehouse's lock.
   */
  public static Warehouse embedded(java.nio.file.Path localDirectory) throws IOException {
    return embedded(localDirectory, Derby.forWriting(localDirectory));
  }

  private static Warehouse embedded(java.nio.file.Path localDirectory, Derby derby)
      throws IOException {
    Metastore metastore = Metastore.createEmbedded(derby, "metastore in " + localDirectory);
    Warehouse warehouse = new Warehouse(metastore, derby, rootOf(localDirectory));
    try {
      // Locations are absolute, so a run on a copy would write into the original.
      java.nio.file.Path originalDirectory =
          java.nio.file.Path.of(getDefaultRoot(metastore, Retries.SHORT_BACKOFF).toUri().getPath());
      if (!Files.exists(originalDirectory)
          || !Files.isSameFile(originalDirectory, localDirectory)) {
        throw ErrorCode.WAREHOUSE_MOVED.toException(
            "The warehouse in %s was made in %s, and its metastore still points there. Move it"
                + " back, or leave a symbolic link there.",
            localDirectory, originalDirectory);
      }
      return warehouse;
    } catch (RuntimeException e) {
      warehouse.close();
      throw e;
    }
  }

  /**
   * Opens a read-only snapshot of the metastore in {@code directory}, even while a run writes to
   * it.
   */
  public static Warehouse snapshot(java.nio.file.Path localDirectory) throws IOException {
    return Files.exists(Derby.getDatabasePath(localDirectory))
        ? embedded(localDirectory, Derby.forReading(localDirectory))
        : new Warehouse(null, () -> {}, rootOf(localDirectory));
  }

  /**
   * Connects to a Thrift metastore: the one given, or else that of {@code hive-site.xml}. New
   * databases go under the given root, or else where the metastore's default database is.
   */
  public static Warehouse remote(
      Optional<String> uris, Optional<String> root, Retries firstContact) {
    Metastore metastore = Metastore.createRemote(uris);
    Path defaultRoot = getDefaultRoot(metastore, firstContact);
    return new Warehouse(metastore, () -> {}, root.map(Path::new).orElse(defaultRoot));
  }

  public static String clientVersion() {
    return HiveVersionInfo.getVersion();
  }

  public static Path rootOf(java.nio.file.Path localDirectory) {
    return new Path("file", null, localDirectory.toString());
  }

  private static Path getDefaultRoot(Metastore metastore, Retries retries) {
    return metastore.call(
        retries, client -> new Path(client.getDatabase("default").getLocationUri()));
  }

  /**
   * Sets how HCatalog is used. The defaults are DirectRunner and {@link OrcWriterKind#NATIVE}.
   *
   * @param launcher runs the pipelines that read and write tables through HCatalog
   */
  public void configureHCatalog(PipelineLauncher launcher, OrcWriterKind orcWriter) {
    this.launcher = launcher;
    this.orcWriter = orcWriter;
  }

  PipelineLauncher launcher() {
    return launcher;
  }

  OrcWriterKind orcWriter() {
    return orcWriter;
  }

  HCatalogTable toHCatalogTable(String databaseName, String name) {
    return new HCatalogTable(metastore().getClientProperties(), databaseName, name);
  }

  /** Runs {@code transforms} in one pipeline, whose messages pass through {@code scratch}. */
  WriteResult runTransforms(
      String title,
      List<? extends PTransform<PBegin, PCollection<TaskCommitMessage>>> transforms,
      Path scratch) {
    return launcher.write(
        scratch,
        title,
        1,
        pipeline -> {
          PCollectionList<TaskCommitMessage> messages = PCollectionList.empty(pipeline);
          for (var transform : transforms) {
            messages =
                messages.and(
                    pipeline.apply(transform.getName() + " #" + messages.size(), transform));
          }
          return messages.apply(Flatten.pCollections());
        });
  }

  /** A temporary directory that exists until this warehouse is closed. */
  Path getSpoolDirectory() {
    try {
      if (spoolDirectory == null) {
        spoolDirectory = SpoolDirectory.create(Storage.temporaryDirectory());
      }
      return spoolDirectory.getDataPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path root() {
    return root;
  }

  /** The ID of this run, in hidden directories and partition metadata. IDs sort by time. */
  public String run() {
    return run;
  }

  /**
   * Reads a table's partitions, and refuses an existing table that is incompatible with {@code
   * declared}. Changes nothing.
   */
  public StoredTable open(HiveTable declared) {
    Optional<Table> existing = table(declared.database(), declared.name());
    if (existing.isPresent()) {
      TableDefinitions.check(declared, existing.get());
      return new StoredTable(this, declared, existing.get(), partitions(existing.get()), run);
    }
    try {
      Path directory = new Path(databaseDirectory(declared.database()), declared.name());
      return new StoredTable(
          this, declared, TableDefinitions.create(declared, directory), List.of(), run);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens a table with its stored definition. Refuses one that can't be read. */
  public Optional<StoredTable> existing(String database, String name) {
    return table(database, name)
        .map(table ->
            new StoredTable(this, TableDefinitions.declare(table), table, partitions(table), run));
  }

  /** Like {@link #existing}, but refuses an unknown name, and lists the existing tables. */
  public StoredTable require(String database, String name) {
    return existing(database, name)
        .orElseThrow(() -> createMissingTableError(database + "." + name));
  }

  FootfallException createMissingTableError(String name) {
    List<String> tables = listTableNames();
    return tables.isEmpty()
        ? ErrorCode.WAREHOUSE_EMPTY.toException(
            "There is no table %s: the warehouse is empty. Run a job first.", name)
        : ErrorCode.UNKNOWN_TABLE_NAME.toException(
            "There is no table %s. The tables are:%n  %s", name, String.join("\n  ", tables));
  }

  /** The directory that a database has, or would get. */
  public Path databaseDirectory(String name) {
    return find(client -> new Path(client.getDatabase(name).getLocationUri()))
        .orElseGet(() -> new Path(root, name + ".db"));
  }

  /** Every table, as {@code database.table}. */
  List<String> listTableNames() {
    List<String> names = new ArrayList<>();
    for (String database : find(client -> client.getAllDatabases()).orElse(List.of())) {
      find(client -> client.getAllTables(database)).orElse(List.of()).stream()
          .filter(table -> !table.startsWith(StagingTable.NAME_PREFIX))
          .forEach(table -> names.add(database + "." + table));
    }
    return names;
  }

  Optional<Table> table(String database, String name) {
    return find(client -> client.getTable(database, name));
  }

  /** The partitions of {@code table}, ordered by name. An unpartitioned table has one. */
  List<Partition> partitions(Table table) {
    if (table.getPartitionKeysSize() == 0) {
      return List.of(
          new Partition(
              List.of(),
              table.getDbName(),
              table.getTableName(),
              0,
              0,
              table.getSd(),
              table.getParameters()));
    }
    List<String> names = listPartitionNames(table);
    List<Partition> partitions = new ArrayList<>();
    for (int from = 0; from < names.size(); from += PARTITIONS_PER_CALL) {
      partitions.addAll(
          partitions(
              table, names.subList(from, Math.min(names.size(), from + PARTITIONS_PER_CALL))));
    }
    return List.copyOf(partitions);
  }

  List<String> listPartitionNames(Table table) {
    return metastore()
        .call(c -> c.listPartitionNames(table.getDbName(), table.getTableName(), (short) -1));
  }

  List<Partition> partitions(Table table, List<String> names) {
    return metastore()
        .call(c -> c.getPartitionsByNames(table.getDbName(), table.getTableName(), names));
  }

  void createIfAbsent(Table table) {
    String name = table.getDbName();
    if (table(name, table.getTableName()).isEmpty()) {
      if (find(client -> client.getDatabase(name)).isEmpty()) {
        Database created =
            new Database(name, null, databaseDirectory(name).toString(), new HashMap<>());
        create(client -> client.createDatabase(created));
      }
      create(client -> client.createTable(table));
    }
  }

  private void create(Metastore.Change creation) {
    metastore()
        .change(client -> {
          try {
            creation.on(client);
          } catch (AlreadyExistsException expected) {
            // An earlier attempt took effect, and its reply was lost.
          }
        });
  }

  private <T> Optional<T> find(Metastore.Call<T> call) {
    return metastore == null ? Optional.empty() : metastore.find(call);
  }

  Metastore metastore() {
    return requireNonNull(metastore, "A snapshot of an absent warehouse has no metastore");
  }

  @Override
  public void close() throws IOException {
    try (database;
        var _ = spoolDirectory) {
      if (metastore != null) {
        metastore.close();
      }
    }
  }
}
