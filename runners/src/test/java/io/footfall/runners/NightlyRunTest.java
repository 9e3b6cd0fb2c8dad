package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.TABLE_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.Directories;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.transforms.failure.CommitStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code footfall run} loads what is due, and {@code footfall status} reports it. */
@Tag("slow")
class NightlyRunTest {
  private static final String FIRST_OF_JULY = "yearinfo=2019/quarterinfo=3/monthinfo=07/dayinfo=01";

  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createFixture().set("lookbackDays", 0);

  @Test
  void daysMissedAcrossNewYearAreAllLoaded() {
    ChatTables.load(
        fixture.chat(), Traffic.of(5, LocalDate.of(2018, 12, 29), LocalDate.of(2019, 1, 2), 200));
    fixture.setToday("2018-12-31").runSuccessfully("run");
    assertThat(fixture.setToday("2019-01-03").runSuccessfully("status --json").list("/missing"))
        .containsExactly("2018-12-31..2019-01-02");

    Result result = fixture.runSuccessfully("run --json");

    assertThat(result.list("/plan/extract")).containsExactly("2018-12-31..2019-01-02");
    assertUpToDate("2018-12-29..2019-01-02");
  }

  @Test
  void lateAndEditedRowsAreFoundWithinTheLookbackAndNoEarlier() {
    loadThreeDays();
    fixture.unset("lookbackDays").setToday("2019-07-05");
    fixture.chat().execute("UPDATE web_chat_ems_2019_07 SET msg_count = 1 WHERE id = 3");
    fixture.insert(at(4, "2019-07-03 23:59:59"), at(5, "2019-07-04 09:00:00"));
    ResultTables expected = fixture.computeExpectedResults();
    fixture.insert(at(6, "2019-07-02 23:59:59"));

    Result result = fixture.runSuccessfully("run --json");

    assertThat(result.list("/plan/export"))
        .containsExactly("2019-07-03..2019-07-04", "2019-07", "2019-Q3", "2019");
    assertThat(fixture.readResults().differencesFrom(expected)).isEmpty();
  }

  @Test
  void aDayReadBeforeItEndedIsReadAgain() {
    fixture
        .insert(at(1, "2019-07-01 01:00:00"))
        .setToday("2019-07-01")
        .runSuccessfully("visits --date 2019-07-01");
    fixture.insert(at(2, "2019-07-01 22:00:00")).setToday("2019-07-02");
    assertThat(fixture.runSuccessfully("status --json").list("/missing"))
        .containsExactly("2019-07-01");

    fixture.runSuccessfully("run");

    assertUpToDate("2019-07-01");
  }

  @Test
  void emptyDaysAreDoneAndThenNothingIsDue() {
    fixture.insert(at(1, "2019-07-01 09:00:00")).setToday("2019-07-04").runSuccessfully("run");

    assertUpToDate("2019-07-01..2019-07-03");
    assertThat(fixture.runAndAssertUnchanged("run").exits(0).out()).contains("nothing is due");
  }

  @Test
  void daysOfAMonthWithoutATableWaitForIt() {
    fixture.insert(at(1, "2019-06-30 09:00:00")).setToday("2019-07-03");

    fixture
        .run("run")
        .failsWith(TABLE_NOT_FOUND, "web_chat_ems_2019_07")
        .exits(3, "Warning", "2019-07-01..2019-07-02");
    fixture.assertCountsMatchReference();

    fixture.insert(at(1, "2019-07-01 09:00:00")).runSuccessfully("run");
    assertUpToDate("2019-06-30..2019-07-02");
  }

  @ParameterizedTest
  @CsvSource({
    "extract, enrich",
    "'extract,enrich', aggregate",
    "'extract,enrich,aggregate', export"
  })
  void staleDownstreamLayersAreRebuiltWithoutTheSource(String done, String next) {
    loadThreeDays();
    fixture
        .insert(at(4, "2019-07-02 10:00:00"))
        .runSuccessfully("visits --date 2019-07-02 --steps " + done);
    Result status = fixture.runSuccessfully("status --json");
    assertThat(status.list("/stale")).containsExactly("2019-07-02");
    assertThat(status.list("/stalePeriods")).containsExactly("2019-07", "2019-Q3", "2019");

    Result result = fixture.runSuccessfully("run --json");

    assertThat(result.json().at("/jobs/0/plan").fieldNames().next()).isEqualTo(next);
    assertUpToDate("2019-07-01..2019-07-03");
  }

  @Test
  void externallyRewrittenCountsAreRecomputed() throws IOException {
    loadThreeDays();
    Path file = SharedMetastore.listDataFiles(fixture, "dws.visit_dws", FIRST_OF_JULY).get(0);
    Files.copy(file, file.resolveSibling("000000_0"));
    assertThat(fixture.runSuccessfully("status --json").list("/stale"))
        .containsExactly("2019-07-01");

    fixture.runSuccessfully("run");

    assertUpToDate("2019-07-01..2019-07-03");
  }

  @Test
  void externallyRewrittenDetailPropagatesToTheCounts() throws IOException {
    loadThreeDays();
    String table = "dwd.visit_consult_dwd";
    Path first = SharedMetastore.listDataFiles(fixture, table, FIRST_OF_JULY).get(0);
    Path second =
        SharedMetastore.listDataFiles(fixture, table, FIRST_OF_JULY.replace("=01", "=02")).get(0);
    Files.copy(second, first.resolveSibling("000000_0"));

    fixture.runSuccessfully("run");

    fixture.insert(at(2, "2019-07-01 09:00:00").withId(4)).assertCountsMatchReference();
  }

  @Test
  void droppedDetailPartitionOrResultTableIsRebuilt() {
    loadThreeDays();
    SharedMetastore.dropPartitions(fixture, "dwd.visit_consult_dwd", "dayinfo=02");
    fixture.bi().execute("DROP TABLE consult_dws");

    assertThat(fixture.runSuccessfully("run --json").list("/plan/extract")).isEmpty();

    assertUpToDate("2019-07-01..2019-07-03");
  }

  @Test
  void oldOdsThatWasDroppedToSaveSpaceIsNotLoadedAgain() {
    loadThreeDays();
    SharedMetastore.dropPartitions(fixture, "ods.web_chat_ems", "2019-07-01");
    SharedMetastore.dropPartitions(fixture, "ods.web_chat_text_ems", "2019-07-01");
    SharedMetastore.dropPartitions(fixture, "ods.web_chat_text_ems", "2019-07-02");

    assertThat(fixture.runAndAssertUnchanged("run").exits(0).out()).contains("nothing is due");
    assertUpToDate("2019-07-01..2019-07-03");

    fixture.runSuccessfully("visits --date 2019-07-01");
    assertUpToDate("2019-07-01..2019-07-03");
  }

  @Test
  void aChangedRuleForUnmatchedVisitsReachesEveryStoredDay() {
    fixture.insert(at(4, "2019-07-01 10:00:00").withoutText());
    loadThreeDays();

    fixture.set("visits.unmatched", "drop").runSuccessfully("run");

    assertUpToDate("2019-07-01..2019-07-03");
  }

  @Test
  void aBackfillThatFailsInItsThirdMonthKeepsTheFirstTwo() {
    fixture.insert(
        at(1, "2019-01-31 09:00:00"), at(1, "2019-02-14 09:00:00"), at(1, "2019-03-01 09:00:00"));
    fixture.setToday("2019-03-02");

    fixture
        .runFailingBefore(CommitStep.MOVE_NEW_DIRECTORY, "starts_time=2019-03-01", "run")
        .exits(1, "Published 2019-02-01..2019-02-28");

    assertThat(fixture.bi().query("SELECT DISTINCT time_str FROM visit_dws WHERE time_type = '3'"))
        .containsExactlyInAnyOrder(List.of("2019-01"), List.of("2019-02"));
    Result status = fixture.runSuccessfully("status --json");
    assertThat(status.list("/done")).containsExactly("2019-01-31..2019-02-28");
    assertThat(status.json().at("/jobs/0/lastRun/status").asText()).isEqualTo("fault");
    assertThat(fixture.runSuccessfully("run --json").list("/plan/extract"))
        .containsExactly("2019-03-01");
    assertUpToDate("2019-01-31..2019-03-01");
  }

  @Test
  void detailWithAMissingFileIsRebuiltAndAnEmptiedTableIsRefilled() {
    ChatTables.insert(fixture.chat(), YearMonth.of(2019, 6), List.of(at(9, "2019-07-01 00:00:01")));
    loadThreeDays();
    List<Path> files =
        SharedMetastore.listDataFiles(
            fixture,
            "dwd.visit_consult_dwd",
            "yearinfo=2019/quarterinfo=3/monthinfo=07/dayinfo=01");
    assertThat(files).hasSize(2);

    Directories.delete(files.get(0));
    fixture.bi().execute("TRUNCATE visit_dws");
    fixture.set("lookbackDays", 0).runSuccessfully("run");

    fixture.assertCountsMatchReference();
  }

  @Test
  void odsWhoseFilesWereDeletedToSaveSpaceChangesNothing() {
    loadThreeDays();
    SharedMetastore.listDataFiles(fixture, "ods.web_chat_ems", "starts_time=2019-07-01")
        .forEach(Directories::delete);

    assertThat(fixture.set("lookbackDays", 0).runSuccessfully("run").out())
        .contains("nothing is due");
  }

  private void loadThreeDays() {
    fixture.insert(
        at(1, "2019-07-01 09:00:00"), at(2, "2019-07-02 09:00:00"), at(3, "2019-07-03 09:00:00"));
    fixture.setToday("2019-07-04").runSuccessfully("run");
  }

  private void assertUpToDate(String days) {
    Result status = fixture.runSuccessfully("status --json");
    assertThat(status.json().get("upToDate").asBoolean()).as(status.out()).isTrue();
    assertThat(status.list("/done")).containsExactly(days);
    fixture.assertCountsMatchReference();
    assertThat(fixture.readLayers().counts()).isEqualTo(fixture.readResults());
  }
}
