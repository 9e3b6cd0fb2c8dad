package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.DATA_LOSS;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.Directories;
import io.footfall.testdata.traffic.ChatTables;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Missing input never shrinks results without {@code --allow-loss}. */
@Tag("slow")
class LossTest {
  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createFixture().setToday("2019-07-03");

  @BeforeEach
  void loadThreeDaysOfWhichTheSecondHasARowInJunesTable() {
    ChatTables.insert(
        fixture.chat(),
        YearMonth.of(2019, 6),
        List.of(at(1, "2019-06-30 09:00:00"), at(2, "2019-07-01 00:00:01")));
    fixture.insert(at(3, "2019-07-01 09:00:00"), at(4, "2019-07-02 09:00:00"));
    fixture.runSuccessfully("run");
  }

  @Test
  void aDayWithRowsFromAnArchivedTableIsNotLoadedAgain() {
    fixture.chat().execute("DROP TABLE web_chat_ems_2019_06, web_chat_text_ems_2019_06");

    for (String line :
        List.of("visits --date 2019-07-01", "visits --all", "run", "run --dry-run")) {
      fixture
          .runAndAssertUnchanged(line)
          .failsWith(DATA_LOSS, "2019-07-01", "web_chat_ems_2019_06", "--allow-loss");
    }
    fixture.runSuccessfully("visits --date 2019-07-02");
    assertThat(readYearlyVisitorCount()).isEqualTo("4");

    fixture.runSuccessfully("visits --date 2019-07-01 --allow-loss");
    fixture.runSuccessfully("run");
    assertThat(readYearlyVisitorCount()).isEqualTo("3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"web_chat_ems_2019_07", "web_chat_text_ems_2019_07"})
  void aTableThatHasNoRowsLeftForAStoredDayIsRefused(String table) {
    fixture.chat().execute("DELETE FROM " + table + " WHERE id = 4");

    fixture.runAndAssertUnchanged("run").failsWith(DATA_LOSS, "2019-07-02", table, "--allow-loss");

    fixture.runSuccessfully("run --allow-loss");
    fixture.runSuccessfully("run");
    fixture.assertCountsMatchReference();
  }

  @Test
  void aPeriodThatHasLostDetailIsNotCountedAgain() {
    SharedMetastore.dropPartitions(fixture, "dwd.visit_consult_dwd", "monthinfo=06");
    SharedMetastore.dropPartitions(fixture, "ods.web_chat_ems", "2019-06");
    SharedMetastore.dropPartitions(fixture, "ods.web_chat_text_ems", "2019-06");

    for (String line :
        List.of("run", "visits --date 2019-07-02", "visits --all --steps aggregate")) {
      fixture
          .runAndAssertUnchanged(line)
          .failsWith(DATA_LOSS, "visit_consult_dwd", "2019-06-30", "--allow-loss");
    }

    fixture.runSuccessfully("run --allow-loss");
    fixture.runSuccessfully("run");
    assertThat(readYearlyVisitorCount()).isEqualTo("3");
  }

  @Test
  void detailWhoseFilesWereDeletedCountsAsLostUntilItsDayIsLoadedAgain() {
    String june = "yearinfo=2019/quarterinfo=2/monthinfo=06/dayinfo=30";
    SharedMetastore.listDataFiles(fixture, "dwd.visit_consult_dwd", june)
        .forEach(Directories::delete);

    fixture
        .runAndAssertUnchanged("visits --date 2019-07-02")
        .failsWith(DATA_LOSS, "visit_consult_dwd", "2019-06-30");

    fixture.runSuccessfully("visits --date 2019-06-30");
    fixture.assertCountsMatchReference();
  }

  @Test
  void layerWithDeletedFilesIsNotPropagated() {
    String second = "yearinfo=2019/quarterinfo=3/monthinfo=07/dayinfo=02";
    SharedMetastore.listDataFiles(fixture, "ods.web_chat_text_ems", "start_time=2019-07-02")
        .forEach(Directories::delete);
    SharedMetastore.listDataFiles(fixture, "dws.visit_dws", second).forEach(Directories::delete);

    fixture
        .runAndAssertUnchanged("visits --date 2019-07-02 --steps enrich")
        .failsWith(DATA_LOSS, "ODS", "files of 2019-07-02");
    fixture
        .runAndAssertUnchanged("visits --date 2019-07-02 --steps export")
        .failsWith(DATA_LOSS, "visit_dws", "files");
  }

  @Test
  void aNewWarehouseDoesNotShrinkTheResultsThatAnotherLeft() {
    fixture.set("visits.prefix", fixture.prefix() + "new");

    fixture
        .runAndAssertUnchanged("visits --date 2019-07-02")
        .failsWith(DATA_LOSS, "visit_dws", "2019-06-30..2019-07-01", "--allow-loss");
    fixture.runSuccessfully("visits --date 2019-07-02 --steps extract,enrich,aggregate");
    fixture.runAndAssertUnchanged("visits --date 2019-07-02").failsWith(DATA_LOSS, "visit_dws");

    fixture.runSuccessfully("visits --all");
    fixture.assertCountsMatchReference();
  }

  @Test
  void aDroppedDayThatComesBackEmptyIsRefused() {
    SharedMetastore.dropPartitions(fixture, "dwd.visit_consult_dwd", "dayinfo=02");
    SharedMetastore.dropPartitions(fixture, "ods.web_chat_ems", "2019-07-02");
    SharedMetastore.dropPartitions(fixture, "ods.web_chat_text_ems", "2019-07-02");
    fixture
        .chat()
        .execute(
            "DELETE FROM web_chat_ems_2019_07 WHERE id = 4",
            "DELETE FROM web_chat_text_ems_2019_07 WHERE id = 4");

    fixture.runAndAssertUnchanged("run").failsWith(DATA_LOSS, "visit_consult_dwd", "2019-07-02");
  }

  private String readYearlyVisitorCount() {
    return fixture
        .bi()
        .query("SELECT sid_total FROM visit_dws WHERE time_type = '5' AND group_type = '5'")
        .get(0)
        .get(0);
  }
}
