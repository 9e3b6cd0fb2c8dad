package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.COLUMN_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.DATA_LOSS;
import static io.footfall.transforms.failure.ErrorCode.JOB_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.STRAY_DATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SyncTest {
  private static final String DAY = "2021-09-25";

  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createFixture().withoutVisits();

  private final String parent = fixture.prefix() + "_stg.wares";
  private final String child = fixture.prefix() + "_stg.content";

  @BeforeEach
  void createParentAndShardedChild() {
    fixture
        .chat()
        .execute(
            "CREATE TABLE wares (id VARCHAR(20) PRIMARY KEY, update_time TIMESTAMP NULL, KEY (update_time))",
            "CREATE TABLE content_1 (ware VARCHAR(20), body TEXT, KEY (ware))",
            "SET time_zone = '+08:00'",
            "INSERT INTO wares VALUES ('it''s', '2021-09-25 00:00:00'), ('b', '2021-09-25 23:59:59'), ('c', '2021-09-26 00:00:00'), ('d', NULL)",
            "INSERT INTO content_1 VALUES ('it''s', 'one'), ('B', 'two'), ('c', 'three')");
    fixture
        .bi()
        .execute(
            "CREATE TABLE content_2 (ware VARCHAR(20), body TEXT, KEY (ware))",
            "INSERT INTO content_2 VALUES ('b', 'four'), ('d', 'five')");
    fixture.set(
        "sync.wares",
        "{source: chat, table: wares, into: %s, changed: update_time, children: [{source: [chat, bi], table: content_*, key: ware, parentKey: id, into: %s}]}"
            .formatted(parent, child));
  }

  @Test
  void runCopiesTheParentWholeAndTheChildrenOfItsChangesFromTheFirstOn() {
    fixture.setToday("2021-09-28").runSuccessfully("run");

    assertThat(fixture.show(child))
        .containsExactlyInAnyOrder(
            "it's|one|" + DAY, "B|two|" + DAY, "b|four|" + DAY, "c|three|2021-09-26");
    assertThat(fixture.show(parent))
        .hasSize(12)
        .contains("c|2021-09-26 00:00:00|" + DAY, "d|\\N|2021-09-27");
    assertThat(fixture.runSuccessfully("partitions " + child).out().lines())
        .last()
        .asString()
        .startsWith("day=2021-09-27")
        .endsWith("\t0");
    assertThat(fixture.runSuccessfully("status --json").json().get("upToDate").asBoolean())
        .isTrue();
  }

  @Test
  void aRerunKeepsThatDaysParentAndTheRowsOfKeysThatHaveChangedAgain() {
    fixture.runSuccessfully("sync wares --date " + DAY);
    List<String> parentBeforeRerun = fixture.show(parent);
    fixture
        .chat()
        .execute(
            "UPDATE wares SET update_time = '2021-10-01 12:00:00' WHERE id = 'it''s'",
            "UPDATE content_1 SET body = CONCAT('new ', body)",
            "ALTER TABLE content_1 ADD extra INT");
    fixture.bi().execute("DELETE FROM content_2 WHERE ware = 'b'");

    fixture.runSuccessfully("sync wares --date " + DAY);

    assertThat(fixture.show(parent)).isEqualTo(parentBeforeRerun);
    assertThat(fixture.show(child))
        .containsExactlyInAnyOrder("it's|one|" + DAY, "B|new two|" + DAY);
  }

  @Test
  void aLostShardOrColumnIsRefusedByName() {
    fixture.chat().execute("CREATE TABLE content_3 (ware TEXT, body TEXT, extra INT)");
    fixture.run("sync wares --date " + DAY).failsWith(COLUMN_NOT_FOUND, "content_1", "extra");
    fixture.chat().execute("ALTER TABLE content_3 DROP extra");
    fixture.runSuccessfully("sync wares --date " + DAY);

    for (String loss : List.of("TRUNCATE content_1", "DROP TABLE content_1")) {
      fixture.chat().execute(loss);
      fixture.run("sync wares --date " + DAY).failsWith(DATA_LOSS, "2 tables", "--allow-loss");
    }
    fixture.bi().execute("ALTER TABLE content_2 DROP body");
    fixture.run("sync wares --date " + DAY).failsWith(COLUMN_NOT_FOUND, "content_2", "body");
    fixture.run("sync ware").failsWith(JOB_NOT_FOUND, ": wares");
    assertThat(fixture.show(child)).hasSize(3);
  }

  @Test
  void keysEqualUnderTheChildCollationMatchItsRowsOnce() {
    fixture
        .chat()
        .execute(
            "ALTER TABLE wares MODIFY id VARCHAR(20) COLLATE utf8mb4_nopad_bin",
            "INSERT INTO wares SELECT CONCAT(k, seq), '2021-01-01 12:00:00' FROM seq_1_to_1500, (SELECT 'k' AS k UNION ALL SELECT 'K') AS cases",
            "INSERT INTO content_1 SELECT CONCAT('k', seq), 'x' FROM seq_1_to_1500");

    fixture.runSuccessfully("sync wares --date 2021-01-01");

    assertThat(fixture.show(child)).hasSize(1500).doesNotHaveDuplicates();
  }

  @Test
  void manyKeysGoInBatchesOverSeveralTasks() {
    fixture
        .chat()
        .execute(
            "DELETE FROM wares",
            "ALTER TABLE wares MODIFY id INT",
            "INSERT INTO wares SELECT seq, '2021-01-01 12:00:00' FROM seq_1_to_20001",
            "INSERT INTO content_1 SELECT seq, 'x' FROM seq_1_to_30000");

    assertThat(
            fixture.runSuccessfully("sync wares --date 2021-01-01 --json").count("copy", "written"))
        .isEqualTo(2 * 20_001);
    assertThat(fixture.show(child)).hasSize(20_001).doesNotHaveDuplicates();
  }

  @Test
  void aKeyThatAChildsCharacterSetLacksFindsNothingThere() {
    fixture
        .chat()
        .execute(
            "ALTER TABLE wares CONVERT TO CHARACTER SET utf8mb4",
            "ALTER TABLE content_1 CONVERT TO CHARACTER SET latin1 COLLATE latin1_german1_ci",
            "INSERT INTO content_1 VALUES ('??', 'of another')",
            "INSERT INTO wares VALUES ('课😀', '2021-09-25 12:00:00')");
    fixture.bi().execute("ALTER TABLE content_2 CONVERT TO CHARACTER SET utf8mb3");

    fixture.runSuccessfully("sync wares --date " + DAY);

    assertThat(fixture.show(child))
        .containsExactlyInAnyOrder("it's|one|" + DAY, "B|two|" + DAY, "b|four|" + DAY);
  }

  @Test
  void outlierDateCreatesNoYearsOfSnapshots() {
    fixture.chat().execute("INSERT INTO wares VALUES ('old', '1990-01-01 12:00:00')");

    fixture.setToday("2021-09-28").run("run").failsWith(STRAY_DATE, "1990-01-01");

    fixture.runSuccessfully("sync wares --date 2021-09-26");
    fixture.runSuccessfully("run");
    assertThat(fixture.show(child)).containsExactly("c|three|2021-09-26");
  }
}
