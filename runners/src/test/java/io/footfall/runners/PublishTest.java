package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.LOCK_HELD;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.hive.RemoteMetastore.Fault;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.server.SqlServer;
import io.footfall.transforms.failure.CommitStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What readers and other runs see while a run publishes, and after it fails to. */
@Tag("slow")
class PublishTest {
  private static final String BOTH_DAYS = "visits --from 2019-07-01 --to 2019-07-02";

  @AutoClose
  private final FootfallFixture fixture =
      SharedMetastore.createFixture().set("lookbackDays", 0).setToday("2019-07-03");

  /** The next run has partitions to replace, and partitions to add. */
  @BeforeEach
  void loadADayAndThenChangeIt() {
    fixture
        .insert(at(1, "2019-07-01 09:00:00").withMsgCount(1))
        .runSuccessfully("visits --date 2019-07-01");
    fixture.insert(at(2, "2019-07-01 10:00:00").withMsgCount(1), at(3, "2019-07-02 09:00:00"));
  }

  @Test
  void atEveryStepAReaderSeesEachPartitionAsBeforeOrAfterAndMySqlAsBefore() {
    Layers before = fixture.readLayers();
    ResultTables results = fixture.readResults();
    Map<String, Layers> seen = new HashMap<>();
    Set<ResultTables> resultsSeen = new HashSet<>();

    fixture
        .run(
            BOTH_DAYS,
            (step, target) -> {
              seen.put(seen.size() + " " + step + " " + target, fixture.readLayers());
              resultsSeen.add(fixture.readResults());
            })
        .exits(0);

    Layers after = fixture.readLayers();
    assertThat(resultsSeen).containsExactly(results);
    assertThat(seen).hasSizeGreaterThan(40);
    seen.forEach((step, layers) -> {
      for (int table = 0; table < layers.all().size(); table++) {
        for (String partition : after.all().get(table).partitions().keySet()) {
          assertThat(layers.all().get(table).partitions().get(partition))
              .as("%s at step %s", partition, step)
              .isIn(
                  before.all().get(table).partitions().get(partition),
                  after.all().get(table).partitions().get(partition));
        }
      }
    });
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void runContinuesWhenTheMetastoreDropsACallOrItsReply(Fault fault) {
    for (String call :
        List.of("add_partitions", "alter_partitions", "alter_partitions", "get_table")) {
      SharedMetastore.SERVER.failNext(call, fault);
    }

    Result result = fixture.run(BOTH_DAYS);

    assertThat(SharedMetastore.SERVER.clearFaults()).isZero();
    result.exits(0);
    assertThat(fixture.readLayers().details().rows()).hasSize(3);
    assertThat(fixture.readLayers().counts()).isEqualTo(fixture.computeExpectedResults());
    fixture.assertCountsMatchReference();
  }

  @ParameterizedTest
  @EnumSource(names = {"BEGIN_EXPORT", "COMMIT_EXPORT"})
  void failureAfterDwsLeavesMySqlUnchangedAndTheNextRunOnlyExports(CommitStep step) {
    Map<String, List<String>> before = fixture.readTargetTables();

    fixture.runFailingBefore(step, BOTH_DAYS);

    assertThat(fixture.readTargetTables()).isEqualTo(before);
    assertThat(fixture.runSuccessfully("status --json").list("/stale"))
        .containsExactly("2019-07-01..2019-07-02");
    assertThat(fixture.runSuccessfully("run --json").json().at("/jobs/0/plan").fieldNames())
        .toIterable()
        .containsExactly("export");
    fixture.assertCountsMatchReference();
  }

  @Test
  void anExportThatTheServerStopsHalfwayLeavesBothTablesAsTheyWere() {
    SqlServer.shared()
        .administrator()
        .execute(
            "USE " + fixture.bi().name(),
            "CREATE TRIGGER stop BEFORE INSERT ON consult_dws FOR EACH ROW"
                + " SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'no more rows'");
    Map<String, List<String>> before = fixture.readTargetTables();

    fixture.run(BOTH_DAYS).exits(4, "no more rows");

    assertThat(fixture.readTargetTables()).isEqualTo(before);
  }

  @Test
  void anExportKeepsOtherRowsColumnsAndIndexes() {
    fixture
        .bi()
        .execute(
            "ALTER TABLE visit_dws ADD note VARCHAR(9) FIRST, ADD INDEX mine (note)",
            "INSERT INTO visit_dws (note, yearinfo, time_type) VALUES ('mine', '2017', '5')");

    fixture.runSuccessfully(BOTH_DAYS);

    assertThat(
            fixture
                .bi()
                .query("SELECT yearinfo FROM visit_dws USE INDEX (mine) WHERE note = 'mine'"))
        .containsExactly(List.of("2017"));
  }

  @Test
  void concurrentRunIsRefusedOrWaitsAndStatusStillResponds() {
    List<Result> others = new ArrayList<>();
    List<CompletableFuture<Result>> waiting = new ArrayList<>();

    fixture
        .run(
            BOTH_DAYS,
            (step, _) -> {
              if (step == CommitStep.BEGIN_EXPORT) {
                waiting.add(CompletableFuture.supplyAsync(() -> fixture.run("run --wait")));
                others.add(fixture.run("run --json"));
                others.add(fixture.run("status --json"));
                waiting.get(0).copy().completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
              }
            })
        .exits(0);

    assertThat(others.get(0).failsWith(LOCK_HELD, "--wait").json().get("status").asText())
        .isEqualTo("locked");
    assertThat(others.get(1).exits(0).json().at("/jobs/0/lastRun/status").asText())
        .isEqualTo("unfinished");
    assertThat(waiting.get(0).join().exits(0, "Waiting").out()).contains("nothing is due");
    fixture.assertCountsMatchReference();
  }
}
