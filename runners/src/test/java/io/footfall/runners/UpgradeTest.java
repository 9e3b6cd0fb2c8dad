package io.footfall.runners;

import static io.footfall.runners.ReleasedWarehouse.DAYS;
import static io.footfall.transforms.failure.ErrorCode.DATA_LOSS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.footfall.runners.AllJobs.Job;
import io.footfall.runners.FootfallFixture.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A warehouse and a target that version 0.1.0 wrote with every job continue under this code.
 *
 * <p>{@link ReleasedWarehouseRecorder} made the archive with the launcher built from commit {@code
 * 8520ede}. It ran each of {@link AllJobs} with {@code --from 2019-06-29 --to 2019-07-01}, on
 * SparkRunner, an embedded metastore and MariaDB, and then dumped the files, the metastore and both
 * databases. Never record it again with later code: a failure here means that existing warehouses
 * break.
 */
@Tag("slow")
class UpgradeTest {
  @AutoClose private final ReleasedWarehouse warehouse = new ReleasedWarehouse();

  private FootfallFixture fixture;
  private AllJobs jobs;

  /** Everything that a run could rewrite. {@code files} maps each path to its size and time. */
  private record StoredState(
      List<Object> metadata, Map<Path, String> files, Map<String, List<String>> targetTables) {}

  @BeforeEach
  void restoreWarehouse() throws IOException, TException {
    fixture = warehouse.restore();
    jobs = new AllJobs(fixture);
  }

  @Test
  void statusIsUpToDate() {
    JsonNode status = fixture.runSuccessfully("status --json").json();

    assertThat(status.get("upToDate").asBoolean()).as(status.toString()).isTrue();
    assertThat(status.get("jobs"))
        .hasSize(Job.values().length)
        .allSatisfy(job -> {
          assertThat(job.get("done"))
              .map(JsonNode::asText)
              .containsExactly("2019-06-29..2019-07-01");
          assertThat(job.at("/lastRun/status").asText()).isEqualTo("ok");
        });
  }

  @Test
  void runFindsNothingDueAndRewritesNothing() throws IOException {
    assertRunDoesNothing();
  }

  /** Only the stored list of loaded file names distinguishes this from a changed directory. */
  @Test
  void archivedAppLogDoesNotMakeItsDayDue() throws IOException {
    Files.delete(fixture.directory().resolve("applogs/topic_event/2019-06-30/log.1"));

    assertRunDoesNothing();
  }

  @Test
  void visitsRefuseALostSourceTable() throws IOException {
    fixture.chat().execute("DELETE FROM web_chat_ems_2019_06 WHERE DAY(create_time) = 29");

    assertRefusesDataLoss(Job.VISITS);
  }

  @Test
  void eventsRefuseALostLogFile() throws IOException {
    Files.delete(fixture.directory().resolve("collector/2019-06-29.1.log"));

    assertRefusesDataLoss(Job.EVENTS);
  }

  @Test
  void appLogsRefuseALostLogFile() throws IOException {
    Files.delete(fixture.directory().resolve("applogs/topic_event/2019-06-29/log.1"));

    assertRefusesDataLoss(Job.APP_LOGS);
  }

  @Test
  void syncRefusesALostShard() throws IOException {
    fixture.chat().execute("DROP TABLE content_1");

    assertRefusesDataLoss(Job.SYNC);
  }

  @Test
  void mySqlCubeRefusesPurgedRows() throws IOException {
    fixture.chat().execute("DELETE FROM orders WHERE created_at < '2019-06-29 11:00:00'");

    assertRefusesDataLoss(Job.MYSQL_CUBE);
  }

  @Test
  void hiveCubeRefusesALostPartition() throws IOException {
    SharedMetastore.dropPartitions(fixture, "dwd.visit_consult_dwd", "dayinfo=29");

    assertRefusesDataLoss(Job.HIVE_CUBE);
  }

  /** The control for the refusals: with its input intact, the same command succeeds. */
  @Test
  void storedDayCanBeReloaded() {
    for (Job job : Job.values()) {
      fixture.runSuccessfully(job.command + " --date " + DAYS.getFirst());

      jobs.assertResults(job, DAYS);
    }
  }

  @Test
  void nextDayIsCountedTogetherWithTheStoredDays() {
    LocalDate nextDay = DAYS.getLast().plusDays(1);
    jobs.addInput(nextDay);

    Result result = fixture.setToday(nextDay.plusDays(1).toString()).runSuccessfully("run --json");

    assertThat(result.json().get("jobs"))
        .hasSize(Job.values().length)
        .allSatisfy(job ->
            assertThat(job.get("plan").toString())
                .contains(nextDay.toString())
                .doesNotContain(DAYS.stream().map(day -> "\"" + day).toArray(String[]::new)));
    for (Job job : Job.values()) {
      jobs.assertResults(job, Stream.concat(DAYS.stream(), Stream.of(nextDay)).toList());
    }
    assertThat(fixture.runSuccessfully("status --json").json().get("upToDate").asBoolean())
        .isTrue();
  }

  private void assertRunDoesNothing() throws IOException {
    StoredState before = readStoredState();

    Result result = fixture.runSuccessfully("run --json");

    assertThat(result.json().get("jobs"))
        .hasSize(Job.values().length)
        .allSatisfy(job -> assertThat(job.get("plan")).allMatch(JsonNode::isEmpty));
    assertThat(result.err()).as("the progress lines, one per pipeline").isEmpty();
    assertUnchanged(before);
  }

  private void assertRefusesDataLoss(Job job) throws IOException {
    StoredState before = readStoredState();

    fixture.run(job.command + " --date " + DAYS.getFirst()).failsWith(DATA_LOSS, "--allow-loss");

    assertUnchanged(before);
  }

  private void assertUnchanged(StoredState before) throws IOException {
    StoredState after = readStoredState();
    assertThat(after.metadata()).containsExactlyInAnyOrderElementsOf(before.metadata());
    assertThat(after.files()).containsExactlyInAnyOrderEntriesOf(before.files());
    assertThat(after.targetTables()).isEqualTo(before.targetTables());
  }

  /**
   * Omits the {@code _footfall} directories, where every run takes its lock and logs its status.
   */
  private StoredState readStoredState() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> tree = Files.walk(fixture.warehouse())) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        if (!file.toString().contains("/_footfall/")) {
          files.put(file, Files.size(file) + " bytes at " + Files.getLastModifiedTime(file));
        }
      }
    }
    return new StoredState(warehouse.readMetadata(), files, fixture.readTargetTables());
  }
}
