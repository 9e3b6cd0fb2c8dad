package io.footfall.transforms.lock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.cluster.Hadoop;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The lease on real HDFS, with a short term. */
@Timeout(120)
class LeaseIT {
  private static final Duration TERM = Duration.ofSeconds(3);

  @TempDir static java.nio.file.Path dataDirectory;
  private static MiniDFSCluster hdfs;

  private final Path directory = new Path(hdfs.getURI() + "/" + Storage.uniqueName());

  @BeforeAll
  static void start() throws IOException {
    hdfs = Hadoop.hdfs(dataDirectory, Map.of());
  }

  @AfterAll
  static void stop() {
    hdfs.close();
  }

  @Test
  void ofManyContendersExactlyOneWins() throws Exception {
    Callable<Optional<WriteLock>> contender = () -> WriteLock.tryAcquire(directory);
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (int round = 0; round < 20; round++) {
        List<WriteLock> winners = new ArrayList<>();
        for (Future<Optional<WriteLock>> one :
            threads.invokeAll(Collections.nCopies(6, contender))) {
          one.get().ifPresent(winners::add);
        }
        assertThat(winners).hasSize(1);
        winners.get(0).before(CommitStep.ADD_PARTITIONS, "shop.orders");
        winners.get(0).close();
      }
    }

    assertThat(Storage.list(directory)).hasSizeLessThanOrEqualTo(3);
  }

  @Test
  void isHeldWhileTheHolderRunsAndExpiresOneTermAfterAKill() throws Exception {
    Process holder = startHolder();
    Thread.sleep(TERM.multipliedBy(2).toMillis());
    assertThat(Lease.tryAcquire(directory, TERM)).isEmpty();

    holder.destroyForcibly().waitFor();

    assertThat(Lease.tryAcquire(directory, TERM)).isEmpty();
    Thread.sleep(TERM.plusMillis(200).toMillis());
    Lease.tryAcquire(directory, TERM).orElseThrow().close();
    assertThat(Lease.TERM).isLessThan(Duration.ofMinutes(2));
  }

  @Test
  void aStalledHolderIsFencedEvenAfterItsSuccessorHasEnded() throws Exception {
    Process holder = startHolder();
    try {
      signal(holder, "STOP");
      Thread.sleep(TERM.plusMillis(200).toMillis());
      Lease.tryAcquire(directory, TERM).orElseThrow().close();
    } finally {
      signal(holder, "CONT");
      holder.getOutputStream().close();
    }

    assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("LOCKED");
    Lease.tryAcquire(directory, TERM).orElseThrow().close();
  }

  @Test
  void contenderWithdrawsWhenTheHolderRenewsDuringTheTakeover() throws Exception {
    try (WriteLock holder = Lease.tryAcquire(directory, Duration.ofHours(1)).orElseThrow()) {
      Thread.sleep(TERM.plusMillis(200).toMillis());
      SlowToClaim.beforeClaim = () -> holder.before(CommitStep.ADD_PARTITIONS, "shop.orders");
      Storage.configuration().set("fs.hdfs.impl", SlowToClaim.class.getName());
      // Hadoop caches one client per distinct URI.
      Path slow = new Path(directory.toString().replace("localhost", "127.0.0.1"));

      assertThat(Lease.tryAcquire(slow, TERM)).isEmpty();

      holder.before(CommitStep.ADD_PARTITIONS, "shop.orders");
    }
  }

  @Test
  void fencedHolderErrorNamesTheSkippedStep() throws Exception {
    try (WriteLock stalled = Lease.tryAcquire(directory, Duration.ofHours(1)).orElseThrow()) {
      Thread.sleep(TERM.plusMillis(200).toMillis());
      try (WriteLock successor = Lease.tryAcquire(directory, TERM).orElseThrow()) {
        assertThatThrownBy(() -> stalled.before(CommitStep.ADD_PARTITIONS, "shop.orders"))
            .hasMessageContaining("stopped before ADD_PARTITIONS on shop.orders");
        successor.before(CommitStep.ADD_PARTITIONS, "shop.orders");
      }
    }
  }

  /** HDFS with a hook that runs between a contender's first listing and its claim. */
  public static final class SlowToClaim extends DistributedFileSystem {
    static Runnable beforeClaim = () -> {};

    @Override
    public FSDataOutputStream create(Path file, boolean overwrite) throws IOException {
      if (file.getName().startsWith("lease-")) {
        beforeClaim.run();
      }
      return super.create(file, overwrite);
    }
  }

  private Process startHolder() throws IOException {
    Process holder =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Holder.class.getName(),
                directory.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("held");
    return holder;
  }

  private static void signal(Process process, String name) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor())
        .isZero();
  }

  /** A run in another JVM, which tries a change once its input ends. */
  static final class Holder {
    public static void main(String[] arguments) throws IOException {
      try (WriteLock lease = Lease.tryAcquire(new Path(arguments[0]), TERM).orElseThrow()) {
        System.out.println("held");
        System.in.readAllBytes();
        lease.before(CommitStep.ADD_PARTITIONS, "shop.orders");
        System.out.println("changed");
      } catch (FootfallException e) {
        System.out.println(e.kind());
      }
    }
  }
}
