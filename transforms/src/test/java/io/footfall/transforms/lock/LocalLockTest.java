package io.footfall.transforms.lock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.hive.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalLockTest {
  private static final String HOLDER =
      """
      class Holder {
        public static void main(String[] file) throws Exception {
          try (var lock = new java.io.RandomAccessFile(file[0], "rw")) {
            System.out.println(lock.getChannel().tryLock() != null);
            System.in.read();
          }
        }
      }
      """;

  @TempDir Path tempDirectory;

  @Test
  void aSecondRunGetsTheLockOnlyWhenTheFirstHasEnded() throws IOException {
    Path link =
        Files.createSymbolicLink(
            tempDirectory.resolve("link"), Files.createDirectory(tempDirectory.resolve("real")));
    try (WriteLock first = tryAcquire(tempDirectory.resolve("real")).orElseThrow()) {
      first.before(CommitStep.ADD_PARTITIONS, "shop.orders");
      assertThat(tryAcquire(link)).isEmpty();
    }
    tryAcquire(link).orElseThrow().close();
  }

  @Test
  void closingALockAgainLeavesItsNextHolderAlone() throws IOException {
    WriteLock first = tryAcquire(tempDirectory).orElseThrow();
    first.close();
    try (WriteLock second = tryAcquire(tempDirectory).orElseThrow()) {
      first.close();
      second.before(CommitStep.ADD_PARTITIONS, "shop.orders");
      assertThat(tryAcquire(tempDirectory)).isEmpty();
    }
  }

  @Test
  void aKilledProcessLeavesNoLockToClear() throws Exception {
    Path source = Files.writeString(tempDirectory.resolve("Holder.java"), HOLDER);
    Process holder =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                source.toString(),
                tempDirectory.resolve("lock").toString())
            .start();
    try {
      assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("true");
      assertThat(tryAcquire(tempDirectory)).isEmpty();
    } finally {
      holder.destroyForcibly().waitFor();
    }
    tryAcquire(tempDirectory).orElseThrow().close();
  }

  private static Optional<WriteLock> tryAcquire(Path directory) throws IOException {
    return WriteLock.tryAcquire(Warehouse.rootOf(directory));
  }
}
