package io.footfall.transforms.lock;

import io.footfall.transforms.failure.CommitStep;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The operating system's lock on a file, which ends with the process that holds it. */
final class LocalLock implements WriteLock {
  /** Closing any channel to a file drops the process's lock on it, so a JVM opens only one. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private LocalLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static Optional<WriteLock> tryAcquire(Path directory) throws IOException {
    Path file = Files.createDirectories(directory).toRealPath().resolve("lock");
    synchronized (HELD) {
      if (HELD.contains(file)) {
        return Optional.empty();
      }
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        return Optional.empty();
      }
      HELD.add(file);
      return Optional.of(new LocalLock(file, channel));
    }
  }

  @Override
  public void before(CommitStep step, String target) {}

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      if (channel.isOpen()) {
        HELD.remove(file);
        channel.close();
      }
    }
  }
}
