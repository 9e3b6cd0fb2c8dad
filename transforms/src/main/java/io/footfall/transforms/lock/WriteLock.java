package io.footfall.transforms.lock;

import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * An exclusive lock on a warehouse. Every implementation is released or expires after its holder
 * dies, so it never needs manual cleanup.
 *
 * <pre>{@code
 * try (WriteLock lock = WriteLock.tryAcquire(directory).orElseThrow()) {
 *   lock.before(CommitStep.PUBLISH_TABLE, "shop.orders");
 * }
 * }</pre>
 */
public interface WriteLock extends CommitGuard, Closeable {

  /** Acquires the lock that is stored in {@code directory}, unless another run holds it. */
  static Optional<WriteLock> tryAcquire(Path directory) throws IOException {
    return Storage.isLocal(directory)
        ? LocalLock.tryAcquire(java.nio.file.Path.of(directory.toUri().getPath()))
        : Lease.tryAcquire(directory, Lease.TERM);
  }
}
