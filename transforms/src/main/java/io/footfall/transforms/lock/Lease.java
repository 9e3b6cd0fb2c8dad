package io.footfall.transforms.lock;

import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.task.UserThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A lock for runs on different hosts, kept on a file system where creating a file is atomic.
 *
 * <p>Each holder creates the file {@code lease-N}, with N one above the previous holder's, so one
 * of two concurrent attempts fails. It renews the lease by rewriting {@code renewed-N}, and
 * releases it by creating {@code released-N}. A lease has expired when none of its files has
 * changed for a term. Ages use the file system's clock, so the hosts' clocks need not agree.
 *
 * <p>Before each change the holder renews, then looks for a successor. A successor claims, then
 * looks for a renewal, and withdraws if there is one. So when a stalled holder wakes during a
 * takeover, at least one of the two sees the other.
 */
final class Lease implements WriteLock {
  static final Duration TERM = Duration.ofSeconds(90);

  private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
  private static final Pattern FILE = Pattern.compile("(?:lease|renewed|released)-(\\d+)");

  private final Path directory;
  private final long number;
  private final ScheduledExecutorService renewer =
      Executors.newSingleThreadScheduledExecutor(UserThreads.daemons("footfall-lease"));

  private Lease(Path directory, long number, Duration term) {
    this.directory = directory;
    this.number = number;
    long renewalIntervalMillis = term.toMillis() / 6;
    var _ =
        renewer.scheduleWithFixedDelay(
            this::renewQuietly,
            renewalIntervalMillis,
            renewalIntervalMillis,
            TimeUnit.MILLISECONDS);
  }

  static Optional<WriteLock> tryAcquire(Path directory, Duration term) throws IOException {
    long now = now(directory);
    NavigableMap<Long, List<FileStatus>> leases = listLeases(directory);
    long last = leases.isEmpty() ? 0 : leases.lastKey();
    if (isHeld(leases.getOrDefault(last, List.of()), now, term)) {
      return Optional.empty();
    }
    Path claim = new Path(directory, "lease-" + (last + 1));
    try {
      Storage.of(claim).create(claim, false).close();
    } catch (IOException e) {
      if (Storage.exists(claim)) {
        return Optional.empty();
      }
      throw e;
    }
    leases = listLeases(directory);
    // After a long stall, later holders may already have deleted the files of this number.
    if (leases.higherKey(last + 1) != null
        || isHeld(leases.getOrDefault(last, List.of()), now, term)) {
      Storage.delete(claim);
      return Optional.empty();
    }
    for (FileStatus old :
        leases.headMap(last + 1).values().stream().flatMap(List::stream).toList()) {
      Storage.delete(old.getPath());
    }
    return Optional.of(new Lease(directory, last + 1, term));
  }

  private static boolean isHeld(List<FileStatus> files, long now, Duration term) {
    return files.stream().noneMatch(file -> file.getPath().getName().startsWith("released-"))
        && files.stream().anyMatch(file -> now - file.getModificationTime() < term.toMillis());
  }

  private static long now(Path directory) throws IOException {
    Path probe = new Path(directory, "clock-" + Storage.uniqueName());
    Storage.of(probe).create(probe).close();
    long now = Storage.of(probe).getFileStatus(probe).getModificationTime();
    Storage.delete(probe);
    return now;
  }

  private static NavigableMap<Long, List<FileStatus>> listLeases(Path directory)
      throws IOException {
    NavigableMap<Long, List<FileStatus>> leases = new TreeMap<>();
    for (FileStatus file : Storage.list(directory)) {
      Matcher name = FILE.matcher(file.getPath().getName());
      if (name.matches()) {
        leases.computeIfAbsent(Long.parseLong(name.group(1)), n -> new ArrayList<>()).add(file);
      }
    }
    return leases;
  }

  /** Renews before it checks for a successor, so a lease that passes is valid for a full term. */
  @Override
  public void before(CommitStep step, String target) {
    try {
      touch("renewed-");
      if (listLeases(directory).lastKey() != number) {
        throw ErrorCode.LEASE_EXPIRED.toException(
            "This run stalled until its lease expired, and another run took over. It stopped before"
                + " %s on %s; rerun after the other has ended.",
            step, target);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void renewQuietly() {
    try {
      touch("renewed-");
    } catch (IOException | RuntimeException e) {
      // An uncaught exception would cancel all later renewals.
      LOG.warn("Can't renew the lease in {}", directory, e);
    }
  }

  private synchronized void touch(String prefix) throws IOException {
    Storage.of(directory).create(new Path(directory, prefix + number)).close();
  }

  @Override
  public void close() throws IOException {
    renewer.shutdown();
    touch("released-");
  }
}
