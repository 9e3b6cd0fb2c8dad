package io.footfall.pipeline.session;

import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.settings.Settings;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.hive.PublishPartitions;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.hive.Warehouse;
import io.footfall.transforms.lock.WriteLock;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One command's access to the warehouse: its lock, and recovery after killed runs. It holds no
 * table's state, so one job can't see what another has left uncommitted.
 */
public final class WarehouseSession implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(WarehouseSession.class);

  private final RunContext context;
  private final Warehouse warehouse;
  private final @Nullable WriteLock lock;
  private final List<StoredTable> openedTables = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  private WarehouseSession(RunContext context, Warehouse warehouse, @Nullable WriteLock lock) {
    this.context = context;
    this.warehouse = warehouse;
    this.lock = lock;
    warehouse.configureHCatalog(context.engine(), context.settings().orcWriter());
  }

  /** Takes no lock, and changes nothing. */
  public static WarehouseSession forReading(RunContext context) throws IOException {
    Warehouse warehouse =
        context.settings().warehouse() instanceof Settings.Store.Embedded embedded
            ? Warehouse.snapshot(embedded.folder())
            : connect(context);
    return new WarehouseSession(context, warehouse, null);
  }

  /** Takes the lock. If another run holds it, fails unless {@code wait} is set. */
  public static WarehouseSession forWriting(RunContext context, boolean wait) throws IOException {
    if (context.settings().warehouse() instanceof Settings.Store.Embedded embedded) {
      WriteLock lock = acquireLock(context, Warehouse.rootOf(embedded.folder()), wait);
      return closeOnFailure(
          lock, () -> new WarehouseSession(context, Warehouse.embedded(embedded.folder()), lock));
    }
    Warehouse warehouse = connect(context);
    return closeOnFailure(
        warehouse,
        () ->
            new WarehouseSession(context, warehouse, acquireLock(context, warehouse.root(), wait)));
  }

  private static WarehouseSession closeOnFailure(
      Closeable resource, Retries.Attempt<WarehouseSession, IOException> opening)
      throws IOException {
    try {
      return opening.run();
    } catch (IOException | RuntimeException e) {
      resource.close();
      throw e;
    }
  }

  private static Warehouse connect(RunContext context) {
    Settings.Store.Remote remote = (Settings.Store.Remote) context.settings().warehouse();
    return Warehouse.remote(remote.uris(), remote.root(), context.firstContact());
  }

  private static WriteLock acquireLock(RunContext context, Path root, boolean wait)
      throws IOException {
    Path directory = new Path(root, Storage.HIDDEN);
    Optional<WriteLock> lock = WriteLock.tryAcquire(directory);
    if (lock.isEmpty() && !wait) {
      throw FootfallException.locked(
          "Another run is writing to %s. Try again later, or add --wait.", root);
    }
    if (lock.isEmpty()) {
      context.messages().accept("Waiting for another run to end");
    }
    for (; lock.isEmpty(); lock = WriteLock.tryAcquire(directory)) {
      LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
    }
    context.engine().warmUp();
    return lock.get();
  }

  public RunContext context() {
    return context;
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public boolean canWrite() {
    return lock != null;
  }

  /** Reads a table's committed state, after completing what a killed run left in it. */
  public StoredTable open(HiveTable declared) throws IOException {
    return recover(warehouse.open(declared));
  }

  /** Opens a table as it is, whatever its columns and format, if it exists. */
  public Optional<StoredTable> openExisting(String database, String name) throws IOException {
    Optional<StoredTable> found = warehouse.existing(database, name);
    return found.isEmpty() ? found : Optional.of(recover(found.get().checkWritable()));
  }

  /** Whether an earlier job of this command declared a table of the same name differently. */
  public boolean conflictsWithOpenedTable(HiveTable declared) {
    return openedTables.stream()
        .map(StoredTable::declared)
        .anyMatch(other -> other.toString().equals(declared.toString()) && !other.equals(declared));
  }

  private StoredTable recover(StoredTable table) throws IOException {
    openedTables.add(table);
    if (lock != null) {
      publisher().recover(table);
    }
    return table;
  }

  public PublishPartitions publisher() {
    return new PublishPartitions(warehouse, this::beforeCommitStep);
  }

  /** Runs a pipeline that belongs to no batch, such as a scan for the planner. */
  public WriteResult write(
      String title, int tasks, Function<Pipeline, PCollection<TaskCommitMessage>> stages) {
    return context.engine().write(scratchDirectory(), title, tasks, stages);
  }

  public void warn(String warning) {
    warnings.add(warning);
    context.messages().accept("Warning: " + warning);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Holds the lock and the records of last runs. */
  public Path stateDirectory() {
    return new Path(warehouse.root(), Storage.HIDDEN);
  }

  /** Holds files that nothing needs after the run. */
  public Path scratchDirectory() {
    return new Path(stateDirectory(), "scratch/" + warehouse.run());
  }

  /** The {@link CommitGuard} of this run. */
  public void beforeCommitStep(CommitStep step, String target) {
    LOG.info("Commit step {} on {}", step, target);
    context.observer().before(step, target);
    checkLock(step, target);
  }

  void checkLock(CommitStep step, String target) {
    requireNonNull(lock, "a read-only session can't commit").before(step, target);
  }

  @Override
  public void close() throws IOException {
    try (lock;
        warehouse) {
      if (lock != null) {
        for (StoredTable table : openedTables) {
          PublishPartitions.discardWork(table);
        }
        // This deletes the scratch files of killed runs too, which is safe only under the lock.
        lock.before(CommitStep.DELETE_SCRATCH_FILES, stateDirectory().toString());
        Storage.delete(scratchDirectory().getParent());
      }
    }
  }
}
