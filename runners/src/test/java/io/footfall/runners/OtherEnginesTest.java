package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.hive.HiveSession;
import io.footfall.testdata.hive.SparkSql;
import io.footfall.testdata.hive.WarehouseSession;
import io.footfall.testdata.reference.CountingSql;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Users query the warehouse with Spark SQL and Hive, so both must read what Footfall wrote. */
@Tag("slow")
class OtherEnginesTest {
  private static final String SPECIAL_TEXT = "北京😀\t\n\001\0'\"\\";

  @AutoClose private static final FootfallFixture fixture = new FootfallFixture();

  @BeforeAll
  static void loadADayTwiceAndAnEmptyOne() {
    ChatTables.load(
        fixture.chat(), Traffic.of(7, LocalDate.of(2019, 6, 30), LocalDate.of(2019, 7, 1), 300));
    fixture
        .chat()
        .execute(
            "ALTER TABLE web_chat_ems_2019_07 MODIFY msg_count TINYINT(1)",
            "INSERT INTO web_chat_text_ems_2019_07 (id) VALUES (9999)");
    fixture.insert(
        at(1000, "2019-07-03 23:59:59.500").withArea(SPECIAL_TEXT).withMsgCount(2).withoutText());
    fixture.runSuccessfully("visits --all");
    fixture.runSuccessfully("visits --date 2019-07-01");
  }

  @Test
  void sparkSqlReadsEveryLayerAndItsOwnFortyStatementsAgree() {
    try (SparkSql spark = SparkSql.embedded(fixture.warehouse())) {
      assertReadsEveryLayer(spark);
      assertThat(spark.recount(Layout.QUARTERLY).differencesFrom(fixture.readResults())).isEmpty();
    }
  }

  @Test
  void hiveReadsEveryLayerAndItsOwnCountOfTheYearAgrees() {
    try (HiveSession hive = HiveSession.embedded(fixture.warehouse())) {
      assertReadsEveryLayer(hive);
      List<String> statements =
          new CountingSql(Layout.QUARTERLY, "itcast_dwd.visit_consult_dwd").visits();
      for (String ofTheYear : statements.subList(23, 25)) {
        assertThat(hive.query(ofTheYear)).isNotEmpty().isSubsetOf(fixture.readResults().visits());
      }
    }
  }

  private static void assertReadsEveryLayer(WarehouseSession engine) {
    assertThat(
            engine.storedCounts(Layout.QUARTERLY).differencesFrom(fixture.computeExpectedResults()))
        .isEmpty();
    assertThat(engine.query("SELECT count(*) FROM itcast_ods.web_chat_ems"))
        .containsExactly(List.of("301"));
    assertThat(engine.query("SELECT count(*) FROM itcast_ods.web_chat_text_ems"))
        .containsExactly(List.of("150"));
    assertThat(engine.query("SELECT `position`, source FROM itcast_ods.rejected_rows"))
        .containsExactly(List.of("id=9999", "web_chat_text_ems_2019_07"));
    assertThat(
            engine.query(
                "SELECT create_time, area, msg_count FROM itcast_ods.web_chat_ems"
                    + " WHERE starts_time = '2019-07-03'"))
        .containsExactly(List.of("2019-07-03 23:59:59.500", SPECIAL_TEXT, "2"));
    assertThat(
            engine.query(
                "SELECT create_time, hourinfo, area, from_url FROM itcast_dwd.visit_consult_dwd"
                    + " WHERE monthinfo = '07' AND dayinfo IN ('02', '03')"))
        .containsExactly(Arrays.asList("1562169599", "23", SPECIAL_TEXT, null));
  }
}
