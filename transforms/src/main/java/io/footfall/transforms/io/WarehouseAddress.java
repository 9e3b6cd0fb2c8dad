package io.footfall.transforms.io;

import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.hive.Warehouse;
import io.footfall.transforms.lock.WriteLock;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.Validate;
import org.apache.hadoop.fs.Path;

/** Locates a metastore, so that both the driver and the workers can connect to it. */
public final class WarehouseAddress implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Duration LOCK_POLL_INTERVAL = Duration.ofMillis(250);

  private final String location;
  private final boolean isEmbedded;

  /** An action that changes the warehouse. */
  interface WriteAction {
    void run(Warehouse warehouse, WriteLock lock) throws IOException;
  }

  private WarehouseAddress(String location, boolean isEmbedded) {
    this.location = location;
    this.isEmbedded = isEmbedded;
  }

  /** The embedded metastore in {@code directory}, for pipelines that run on one machine. */
  public static WarehouseAddress embedded(java.nio.file.Path directory) {
    return new WarehouseAddress(
        Arguments.checkNotNull("directory", directory).toAbsolutePath().normalize().toString(),
        true);
  }

  /** The metastore at {@code uris}, such as {@code thrift://host:9083}. */
  public static WarehouseAddress remote(String uris) {
    Validate.isTrue(
        Arguments.checkNotNull("uris", uris).startsWith("thrift://"),
        "uris must start with thrift://, but is %s",
        uris);
    return new WarehouseAddress(uris, false);
  }

  /** Takes no lock, and changes nothing. */
  Warehouse openForReading() throws IOException {
    return isEmbedded
        ? Warehouse.snapshot(java.nio.file.Path.of(location))
        : Warehouse.remote(Optional.of(location), Optional.empty(), Retries.SHORT_BACKOFF);
  }

  /** Runs {@code action} under the lock that Footfall's jobs take. */
  void runLocked(Duration lockTimeout, WriteAction action) throws IOException {
    if (isEmbedded) {
      // Derby admits one process, so the lock comes first.
      var directory = java.nio.file.Path.of(location);
      try (WriteLock lock = acquireLock(Warehouse.rootOf(directory), lockTimeout);
          Warehouse warehouse = Warehouse.embedded(directory)) {
        action.run(warehouse, lock);
      }
    } else {
      try (Warehouse warehouse = openForReading();
          WriteLock lock = acquireLock(warehouse.root(), lockTimeout)) {
        action.run(warehouse, lock);
      }
    }
  }

  private WriteLock acquireLock(Path root, Duration timeout) throws IOException {
    Instant deadline = Instant.now().plus(timeout);
    while (true) {
      Optional<WriteLock> lock = WriteLock.tryAcquire(new Path(root, Storage.HIDDEN));
      if (lock.isPresent()) {
        return lock.get();
      }
      if (!Instant.now().isBefore(deadline)) {
        throw FootfallException.locked(
            "Another run still holds the lock of the warehouse %s after lockTimeout %s. Rerun when it has ended.",
            location, timeout);
      }
      LockSupport.parkNanos(LOCK_POLL_INTERVAL.toNanos());
    }
  }

  @Override
  public String toString() {
    return location;
  }
}
