package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.DATA_LOSS;
import static io.footfall.transforms.failure.ErrorCode.FOREIGN_PARTITION;
import static io.footfall.transforms.failure.ErrorCode.INVALID_SETTING;
import static io.footfall.transforms.failure.ErrorCode.MISSING_STEP_INPUT;
import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static io.footfall.transforms.failure.ErrorCode.VERIFICATION_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.Directories;
import io.footfall.testdata.hive.LegacyWarehouse;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Footfall takes over a warehouse that the legacy Hive scripts built, up to 1 July. */
@Tag("slow")
class TakeoverTest {
  private static final List<Visit> HISTORY =
      Traffic.of(11, LocalDate.of(2019, 6, 29), LocalDate.of(2019, 7, 1), 60).toList();
  private static final Path DIRECTORY = Directories.createTemporary("legacy");
  private static final Path WAREHOUSE = DIRECTORY.resolve("warehouse");
  private static final Path BACKUP = DIRECTORY.resolve("backup");
  private static LegacyWarehouse legacy;

  @AutoClose
  private final FootfallFixture fixture =
      new FootfallFixture().setToday("2019-07-04").set("warehouse.dir", WAREHOUSE);

  @BeforeAll
  static void runLegacyScripts() throws IOException {
    legacy =
        LegacyWarehouse.build(WAREHOUSE, HISTORY, Layout.QUARTERLY, ZoneId.of("Asia/Shanghai"));
    Files.move(WAREHOUSE, BACKUP);
  }

  /** The metastore stores absolute locations, so each test restores its copy to the same path. */
  @BeforeEach
  void restoreTheWarehouse() throws IOException {
    Directories.delete(WAREHOUSE);
    FileUtils.copyDirectory(BACKUP.toFile(), WAREHOUSE.toFile());
    ChatTables.insert(fixture.chat(), HISTORY);
    fixture.insert(at(100, "2019-07-02 09:00:00").withMsgCount(1), at(101, "2019-07-03 09:00:00"));
  }

  @AfterAll
  static void deleteTheWarehouse() {
    Directories.delete(DIRECTORY);
  }

  @Test
  void eachRefusalGivesARemediationAndHistoryThenCountsInTheYear() {
    legacy.exportNarrow(fixture.bi());
    Layers before = fixture.readLayers();

    fixture.run("check").failsWith(INVALID_SETTING, "unmatched: drop");
    fixture
        .set("visits.odsDayOffset", 1)
        .run("run")
        .failsWith(INVALID_SETTING, "unmatched: drop", "unmatched: keep");
    fixture.set("visits.unmatched", "drop").unset("visits.odsDayOffset");
    fixture
        .run("run")
        .failsWith(FOREIGN_PARTITION, "starts_time=2019-07-02", "odsDayOffset: 1", "--skip-ods");
    fixture.set("visits.odsDayOffset", 1);
    fixture
        .run("visits --date 2019-07-01 --steps enrich")
        .failsWith(MISSING_STEP_INPUT, "2019-07-01");
    String narrow =
        fixture.run("run").failsWith(VALUE_DOES_NOT_FIT, "ALTER TABLE `visit_dws`").err();
    assertThat(fixture.readLayers()).isEqualTo(before);

    fixture.bi().execute(narrow.substring(narrow.indexOf("ALTER TABLE")));
    Result result = fixture.runSuccessfully("run --json");

    assertThat(result.list("/plan/extract")).containsExactly("2019-07-02..2019-07-03");
    Layers after = fixture.readLayers();
    assertThat(after.counts().differencesFrom(fixture.computeExpectedResults())).isEmpty();
    assertThat(after.chats().partitions()).containsAllEntriesOf(before.chats().partitions());
    assertThat(after.chats().select("id", "starts_time")).contains(List.of("100", "2019-07-03"));
    assertThat(WAREHOUSE.resolve(LegacyWarehouse.DETAIL_DIRECTORY))
        .isDirectoryRecursivelyContaining("glob:**/monthinfo=07/dayinfo=03/_SUCCESS");
  }

  @Test
  void verifyPreviewsTheUnmatchedSettingAndPassesAfterTheFirstRun() {
    legacy.exportWide(fixture.bi());
    String trialRun = "verify --from 2019-06-29 --to 2019-07-01";

    fixture.set("visits.unmatched", "keep").run(trialRun).failsWith(VERIFICATION_FAILED);
    fixture.set("visits.unmatched", "drop").runAndAssertUnchanged(trialRun).exits(0);
    fixture.set("visits.odsDayOffset", 1).runSuccessfully("run");

    fixture.runSuccessfully("verify --all");
    fixture.assertCountsMatchReference();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2019-06-29", "2019-07-01"})
  void skipOdsCorrectsAPastDayAndNightlyRunsContinue(String day) {
    legacy.exportWide(fixture.bi());
    fixture.set("visits.unmatched", "drop").set("visits.odsDayOffset", 1).set("lookbackDays", 7);
    fixture.insert(at(200, day + " 12:00:00").withMsgCount(1));
    Layers.Table ods = fixture.readLayers().chats();
    fixture.run("visits --date " + day).failsWith(FOREIGN_PARTITION, "--skip-ods");

    fixture.runSuccessfully("visits --skip-ods --date " + day);
    assertThat(fixture.readLayers().chats()).isEqualTo(ods);
    fixture.runSuccessfully("run");

    fixture.assertCountsMatchReference();
    assertThat(fixture.runSuccessfully("status").out()).contains("up to date");
  }

  @Test
  void historyWithoutDetailIsNotOverwritten() {
    legacy.exportWide(fixture.bi());
    fixture.set("visits.unmatched", "drop").set("visits.odsDayOffset", 1);
    Directories.delete(
        WAREHOUSE.resolve(LegacyWarehouse.DETAIL_DIRECTORY + "/yearinfo=2019/quarterinfo=2"));

    fixture
        .run("run")
        .failsWith(DATA_LOSS, "visit_consult_dwd", "2019-06-29..2019-06-30", "--allow-loss");

    assertThat(fixture.readResults()).isEqualTo(legacy.counts());
  }
}
