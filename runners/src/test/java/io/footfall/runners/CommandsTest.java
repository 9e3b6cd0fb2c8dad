package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.SETTINGS_FILE_EXISTS;
import static io.footfall.transforms.failure.ErrorCode.SETTINGS_FILE_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.UNKNOWN_TABLE_NAME;
import static io.footfall.transforms.failure.ErrorCode.WAREHOUSE_EMPTY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The read-only commands, on the default embedded warehouse. */
@Tag("slow")
class CommandsTest {
  @AutoClose
  private final FootfallFixture fixture =
      new FootfallFixture()
          .setToday("2019-07-03")
          .insert(
              at(1, "2019-07-01 09:00:00").withArea("a\tb\n北京").withoutText(),
              at(2, "2019-07-02 09:00:00"),
              at(3, "2019-07-02 10:00:00"));

  @Test
  void initWritesSettingsThatWorkOnceEditedAndNeverOverwrites() throws IOException {
    fixture.run("init").failsWith(SETTINGS_FILE_EXISTS, "--config");
    Files.delete(fixture.config());
    fixture.run("check").failsWith(SETTINGS_FILE_NOT_FOUND, "footfall init");

    fixture.runSuccessfully("init");

    fixture.write(
        "footfall.yaml",
        Files.readString(fixture.config())
            .replaceAll("url: .*/(nev|scrm_bi)", "url: " + fixture.chat().url())
            .replace("user: etl", "user: " + fixture.chat().user())
            .replaceAll("password(Env|File): .*", "passwordFile: chat.password"));
    fixture.runSuccessfully("check");
  }

  @Test
  void readOnlyCommandsCreateNothingInAnEmptyWarehouse() {
    assertThat(fixture.runSuccessfully("check").out())
        .contains("database chat", "database bi", "visit_dws");
    assertThat(fixture.runSuccessfully("status").out()).contains("behind");
    assertThat(fixture.runSuccessfully("run --dry-run").out()).contains("2019-07-01..2019-07-02");
    fixture.run("show itcast_dws.visit_dws").failsWith(WAREHOUSE_EMPTY);

    assertThat(fixture.warehouse()).doesNotExist();
    assertThat(fixture.readTargetTables()).isEmpty();
  }

  @Test
  void showAndPartitionsPrintALineForEachRowAndPartition() {
    fixture.runSuccessfully("run");

    assertThat(fixture.runSuccessfully("show itcast_dwd.visit_consult_dwd --limit 2").out().lines())
        .satisfiesExactly(
            header -> assertThat(header).startsWith("session_id\tsid\t").endsWith("\tdayinfo"),
            row ->
                assertThat(row).contains("\ta\\tb\\n北京\t", "\t\\N\t").endsWith("\t2019\t3\t07\t01"),
            row -> assertThat(row).endsWith("\t07\t02"));
    String table = "file:" + fixture.warehouse() + "/itcast_ods.db/web_chat_ems/";
    assertThat(fixture.runSuccessfully("partitions itcast_ods.web_chat_ems").out().lines())
        .containsExactly(
            "starts_time=2019-07-01\t" + table + "starts_time=2019-07-01\t1",
            "starts_time=2019-07-02\t" + table + "starts_time=2019-07-02\t2");
    fixture.run("show visit_dws").failsWith(UNKNOWN_TABLE_NAME, "itcast_dws.visit_dws");
    assertThat(fixture.runSuccessfully("status").out())
        .contains("up to date", "2019-07-01..2019-07-02");
  }
}
