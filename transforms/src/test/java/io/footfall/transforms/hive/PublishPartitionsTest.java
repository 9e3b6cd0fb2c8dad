package io.footfall.transforms.hive;

import static io.footfall.transforms.failure.ErrorCode.INCOMPATIBLE_TABLE;
import static io.footfall.transforms.failure.ErrorCode.SERVICE_FAILURE;
import static io.footfall.transforms.failure.FootfallException.Kind.LOCKED;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.hive.RemoteMetastore;
import io.footfall.testdata.hive.RemoteMetastore.Fault;
import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.testing.Row;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.TaskWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishPartitionsTest {
  private static final List<Row> OLD = List.of(Row.of(1, "old"), Row.of(2, "old"));
  private static final List<Row> NEW =
      List.of(Row.of(3, "new"), Row.of(4, "new"), Row.of(5, "new"));

  @TempDir static Path scratch;
  private static Path tempDirectory;
  private static Warehouse warehouse;

  private HiveTable orders = Orders.declare();

  @BeforeAll
  static void openWarehouse() throws IOException {
    tempDirectory = Files.createDirectory(scratch.resolve("a ware%20house"));
    warehouse = Warehouse.embedded(tempDirectory);
  }

  @AfterAll
  static void closeWarehouse() throws IOException {
    warehouse.close();
  }

  @Test
  void publishReplacesOnlyStagedPartitionsAtTheirDefaultLocations() throws IOException {
    publish(Map.of("a", OLD, "b", OLD, "c", OLD), (_, _) -> {});

    publish(Map.of("b", NEW, "c", List.of(), "d", NEW), (_, _) -> {});

    assertThat(Orders.query(warehouse, orders))
        .isEqualTo(Map.of("a", OLD, "b", NEW, "c", List.of(), "d", NEW));
    assertAllAtDefaultLocations();
    StoredPartition replaced = warehouse.open(orders).partition(List.of("b")).orElseThrow();
    assertThat(replaced.metadata().orElseThrow().rows()).isEqualTo(3);
    assertThat(replaced.metadata().orElseThrow().lineage()).isEqualTo(Orders.LINEAGE);
  }

  @Test
  void aFailureAtAnyStepLeavesPartitionsCompleteAndRecoverable() throws IOException {
    Map<String, List<Row>> next = Map.of("a", NEW, "b", NEW, "added", NEW);
    int steps = 0;
    for (boolean failed = true; failed; steps++) {
      orders = Orders.declare();
      publish(Map.of("a", OLD, "b", OLD), (_, _) -> {});

      Throwable thrown = failAtStep(steps, next);
      failed = thrown != null;

      Map<String, List<Row>> seen = Orders.query(warehouse, orders);
      assertThat(seen)
          .as("after %s", thrown)
          .containsKeys("a", "b")
          .allSatisfy((day, rows) -> assertThat(rows).isIn(OLD, NEW));
      recover();
      assertThat(Orders.query(warehouse, orders)).isEqualTo(seen);
      assertAllAtDefaultLocations();
      publish(next, (_, _) -> {});
      assertThat(Orders.query(warehouse, orders)).isEqualTo(next);
    }
    assertThat(steps).isGreaterThan(8);
  }

  @ParameterizedTest
  @CsvSource({"a/b, a%2Fb", "k=v, k%3Dv", "10:30, 10%3A30", "5%2F, 5%252F", "two words, two words"})
  void aPartitionValueIsEscapedAsHiveDoesAndReadBackUnchanged(String value, String escaped)
      throws IOException {
    publish(Map.of(value, OLD), (_, _) -> {});
    publish(Map.of(value, NEW), (_, _) -> {});

    assertThat(Orders.query(warehouse, orders)).isEqualTo(Map.of(value, NEW));
    assertThat(directory().resolve("day=" + escaped).resolve("_SUCCESS")).exists();
    assertThat(new TableBrowser(warehouse, orders.toString()).partitions())
        .containsOnlyKeys("day=" + escaped);
  }

  @Test
  void aReplacedPartitionKeepsItsPermissions() throws IOException {
    publish(Map.of("a", OLD), (_, _) -> {});
    Path partition =
        Files.setPosixFilePermissions(
            directory().resolve("day=a"), PosixFilePermissions.fromString("rwxrwx---"));

    publish(Map.of("a", NEW), (_, _) -> {});

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(partition)))
        .isEqualTo("rwxrwx---");
  }

  @Test
  void aDirectoryThatAnotherPartitionPointsAtIsLeftAlone() throws IOException {
    publish(Map.of("latest", OLD, "kept", NEW), (_, _) -> {});
    StoredTable table = warehouse.open(orders);
    new PartitionRegistrar(warehouse, (_, _) -> {}, table)
        .setLocations(
            List.of(table.partition(List.of("kept")).orElseThrow()),
            kept -> table.defaultDirectory(List.of("latest")).toString());

    assertFails(INCOMPATIBLE_TABLE, () -> publish(Map.of("latest", NEW), (_, _) -> {}))
        .contains("day=kept keeps its files where");

    assertThat(Orders.query(warehouse, orders)).isEqualTo(Map.of("latest", OLD, "kept", OLD));
  }

  @Test
  void replacedFilesStayForADay() throws IOException {
    publish(Map.of("a", OLD), (_, _) -> {});
    publish(Map.of("a", NEW), (_, _) -> {});

    age(Duration.ofHours(23));
    recover();
    assertThat(hiddenFiles()).hasSizeGreaterThanOrEqualTo(OLD.size());

    age(Duration.ofHours(25));
    recover();
    assertThat(hiddenFiles()).isEmpty();
    assertThat(Orders.query(warehouse, orders)).isEqualTo(Map.of("a", NEW));
  }

  @Test
  void retentionStartsWhenTheMetastoreStopsReferringToADirectory() throws IOException {
    publish(Map.of("a", OLD), (_, _) -> {});
    failAtStep(2, Map.of("a", NEW));
    List<DataFile> beingRead = warehouse.open(orders).partition(List.of("a")).orElseThrow().files();
    assertThat(beingRead).hasSize(3).allMatch(file -> file.location().contains("/_footfall/"));
    age(Duration.ofDays(3));

    recover();
    recover();

    assertAllAtDefaultLocations();
    for (DataFile file : beingRead) {
      assertThat(Storage.exists(file.path())).isTrue();
    }
  }

  @Test
  void theFilesOfASecondAttemptAreNeverPublished() throws IOException {
    StoredTable table = Orders.openInNewRun(warehouse, orders);
    BufferedWriteTask task =
        Orders.createTask("twice", table.format(), "a", Row.block(Orders.COLUMNS, NEW));
    try (TaskWriter lostAttempt = new TaskWriter(task.name())) {
      task.writeTo(lostAttempt);
    }
    table.stage(List.of("a"), Orders.write(scratch, List.of(task)), Orders.LINEAGE);
    assertThat(hiddenFiles()).hasSize(2);

    new PublishPartitions(warehouse, (_, _) -> {}).publish(table);
    PublishPartitions.discardWork(table);

    assertThat(Orders.query(warehouse, orders)).isEqualTo(Map.of("a", NEW));
    assertThat(hiddenFiles()).isEmpty();
  }

  @Test
  void aFileThatShrankAfterItWasWrittenIsNotPublished() throws IOException {
    publish(Map.of("a", OLD), (_, _) -> {});
    StoredTable table =
        Orders.stage(Orders.openInNewRun(warehouse, orders), scratch, Map.of("a", NEW));
    Files.write(hiddenFiles().get(0), new byte[1]);

    assertFails(
            SERVICE_FAILURE, () -> new PublishPartitions(warehouse, (_, _) -> {}).publish(table))
        .contains(orders + "/day=a");
    assertThat(Orders.query(warehouse, orders)).isEqualTo(Map.of("a", OLD));
  }

  @Test
  void aModifiedPartitionHasANewDigestAndIsRecounted() throws IOException {
    publish(Map.of("a", OLD), (_, _) -> {});
    StoredPartition published = warehouse.open(orders).partitions().get(0);
    String digest = published.digest();

    Files.copy(
        Path.of(published.files().get(0).path().toUri().getPath()),
        directory().resolve("day=a/000000_0"));

    StoredPartition edited = warehouse.open(orders).partitions().get(0);
    assertThat(edited.isIntact()).isFalse();
    assertThat(edited.digest()).isNotEqualTo(digest);
    assertThat(edited.rows()).isEqualTo(3);
  }

  @Test
  void publishSurvivesALostMetastoreReply(@TempDir Path served) throws IOException {
    try (RemoteMetastore metastore = RemoteMetastore.start(served);
        Warehouse remote =
            Warehouse.remote(
                Optional.of(metastore.uri()), Optional.empty(), Retries.SHORT_BACKOFF)) {
      for (String call :
          List.of(
              "create_database",
              "create_table",
              "add_partitions",
              "alter_partitions",
              "alter_partitions")) {
        metastore.failNext(call, Fault.AFTER_COMMIT);
      }
      metastore.failNext("add_partitions", Fault.BEFORE_CALL);

      for (List<Row> rows : List.of(OLD, NEW)) {
        new PublishPartitions(remote, (_, _) -> {})
            .publish(Orders.stage(Orders.openInNewRun(remote, orders), scratch, Map.of("a", rows)));
        assertThat(Orders.query(remote, orders)).isEqualTo(Map.of("a", rows));
      }
      assertThat(metastore.clearFaults()).isZero();
    }
  }

  private void publish(Map<String, List<Row>> days, CommitGuard commitGuard) throws IOException {
    StoredTable table = Orders.stage(Orders.openInNewRun(warehouse, orders), scratch, days);
    try {
      new PublishPartitions(warehouse, commitGuard).publish(table);
    } finally {
      PublishPartitions.discardWork(table);
    }
  }

  /** Returns null if there are not that many steps. */
  private FootfallException failAtStep(int step, Map<String, List<Row>> days) throws IOException {
    AtomicInteger steps = new AtomicInteger();
    try {
      publish(
          days,
          (commitStep, target) -> {
            if (steps.getAndIncrement() == step) {
              throw FootfallException.locked("Stopped before %s on %s", commitStep, target);
            }
          });
      return null;
    } catch (FootfallException stopped) {
      assertThat(stopped.kind()).isEqualTo(LOCKED);
      return stopped;
    }
  }

  private void recover() throws IOException {
    new PublishPartitions(warehouse, (_, _) -> {}).recover(Orders.openInNewRun(warehouse, orders));
  }

  private void assertAllAtDefaultLocations() {
    for (StoredPartition partition : warehouse.open(orders).partitions()) {
      Path usual = directory().resolve("day=" + partition.values().get(0));
      assertThat(partition.location()).isEqualTo("file:" + usual);
      assertThat(usual.resolve("_SUCCESS")).exists();
      assertThat(partition.isIntact()).isTrue();
    }
  }

  private Path directory() {
    return tempDirectory.resolve("shop.db").resolve(orders.name());
  }

  private List<Path> hidden() throws IOException {
    try (Stream<Path> all = Files.walk(directory())) {
      return all.filter(path -> path.startsWith(directory().resolve("_footfall"))).toList();
    }
  }

  private List<Path> hiddenFiles() throws IOException {
    return hidden().stream().filter(path -> path.toString().endsWith(".orc")).toList();
  }

  private void age(Duration age) throws IOException {
    for (Path path : hidden()) {
      Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(age)));
    }
  }
}
