package io.footfall.transforms.hive;

import io.footfall.transforms.lock.WriteLock;
import io.footfall.transforms.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A private temporary directory for {@link PartitionSpool}. It is outside the warehouse, which a
 * read-only command must not change, and has its own lock, which shows whether its owner is alive.
 */
record SpoolDirectory(Path root, WriteLock lock) implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(SpoolDirectory.class);
  private static final String SUFFIX = "-spool";

  /** Is created after the lock is acquired, so a directory without it is not abandoned. */
  private static final String DATA = "data";

  /** Creates a directory named after {@code uniquePath}, and deletes its abandoned siblings. */
  static SpoolDirectory create(Path uniquePath) throws IOException {
    for (FileStatus sibling : Storage.list(uniquePath.getParent())) {
      if (sibling.getPath().getName().matches("\\.footfall-[0-9a-f]{16}" + SUFFIX)) {
        deleteIfAbandoned(sibling.getPath());
      }
    }
    Path root = uniquePath.suffix(SUFFIX);
    Storage.of(root).mkdirs(root, new FsPermission("700"));
    SpoolDirectory directory = new SpoolDirectory(root, WriteLock.tryAcquire(root).orElseThrow());
    Storage.of(root).mkdirs(directory.getDataPath());
    return directory;
  }

  private static void deleteIfAbandoned(Path root) {
    try {
      Optional<WriteLock> lock =
          Storage.exists(new Path(root, DATA)) ? WriteLock.tryAcquire(root) : Optional.empty();
      if (lock.isPresent()) {
        new SpoolDirectory(root, lock.get()).close();
      }
    } catch (IOException e) {
      LOG.debug("Skipping {}, which may belong to another user", root, e);
    }
  }

  Path getDataPath() {
    return new Path(root, DATA);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Storage.delete(getDataPath());
    }
    Storage.delete(root);
  }
}
