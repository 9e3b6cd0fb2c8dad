package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.INCOMPATIBLE_TABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.reference.Layout;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The names, types and locations that users' queries and scripts rely on. */
@Tag("slow")
class StoredFormatTest {
  private static final String TEXTS =
      "referrer from_url landing_page_url url_title platform_description other_params history";
  private static final String DETAIL =
      "session_id sid create_time:bigint seo_source ip area msg_count:int origin_channel " + TEXTS;
  private static final String TOTALS = "sid_total:int sessionid_total:int ip_total:int";

  @AutoClose
  private final FootfallFixture fixture =
      SharedMetastore.createFixture().insert(at(1, "2019-07-01 09:00:00").withMsgCount(1));

  @Test
  void theQuarterlyLayoutHasTheAgreedTables() {
    fixture.runSuccessfully("visits --all");

    String keys = " | yearinfo quarterinfo monthinfo dayinfo | SNAPPY MANAGED_TABLE";
    assertThat(describe("ods.web_chat_ems"))
        .isEqualTo(
            "id:int create_date_time session_id sid create_time seo_source seo_keywords ip area"
                + " country province city origin_channel user_match manual_time begin_time end_time"
                + " last_customer_msg_time_stamp last_agent_msg_time_stamp reply_msg_count:int"
                + " msg_count:int browser_name os_info | starts_time | ZLIB EXTERNAL_TABLE");
    assertThat(describe("ods.web_chat_text_ems"))
        .isEqualTo("id:int " + TEXTS + " | start_time | ZLIB EXTERNAL_TABLE");
    assertThat(describe("ods.rejected_rows")).startsWith("position reason record | source |");
    assertThat(describe("dwd.visit_consult_dwd")).isEqualTo(DETAIL + " hourinfo" + keys);
    assertThat(describe("dws.visit_dws"))
        .isEqualTo(
            TOTALS
                + " area seo_source origin_channel hourinfo time_str from_url group_type time_type"
                + keys);
    assertThat(describe("dws.consult_dws"))
        .isEqualTo(TOTALS + " area origin_channel hourinfo time_str group_type time_type" + keys);
    assertThat(queryFirstColumn("SHOW COLUMNS FROM visit_dws"))
        .isEqualTo(Layout.QUARTERLY.visitColumns());
    assertThat(fixture.bi().query("SHOW INDEX FROM visit_dws"))
        .map(index -> index.get(4))
        .containsExactly("time_type", "group_type", "time_str");
    assertThat(queryFirstColumn("SHOW FULL TABLES WHERE Table_type <> 'VIEW'"))
        .containsExactlyInAnyOrder("visit_dws", "consult_dws", "footfall_loads");
  }

  @Test
  void theMonthlyLayoutKeepsQuartersInTheYearsPartition() {
    fixture.set("visits.layout", "monthly").runSuccessfully("visits --all");

    assertThat(describe("dwd.visit_consult_dwd"))
        .startsWith(DETAIL + " hourinfo quarterinfo | yearinfo monthinfo dayinfo |");
    assertThat(fixture.readLayers().consults().select("time_str", "monthinfo", "dayinfo"))
        .containsOnly(
            List.of("2019-07-01 09", "07", "01"),
            List.of("2019-07-01", "07", "01"),
            List.of("2019-07", "07", "-1"),
            List.of("2019-Q3", "-1", "-1"),
            List.of("2019", "-1", "-1"));
    assertThat(queryFirstColumn("SHOW COLUMNS FROM itcast_consult"))
        .isEqualTo(Layout.MONTHLY.consultColumns());

    fixture
        .set("visits.layout", "quarterly")
        .runAndAssertUnchanged("visits --all")
        .exits(3, "layout");
  }

  @Test
  void replacedFilesEndInHivesDefaultDirectoriesWithASuccessFlag() {
    fixture.runSuccessfully("visits --all");
    fixture.runSuccessfully("visits --all");

    String partition = "yearinfo=2019/quarterinfo=3/monthinfo=07/dayinfo=01";
    assertThat(SharedMetastore.listDataFiles(fixture, "dwd.visit_consult_dwd", partition))
        .singleElement()
        .satisfies(file -> assertThat(file.resolveSibling("_SUCCESS")).exists());
    assertThat(
            fixture
                .runSuccessfully("partitions " + fixture.prefix() + "_dwd.visit_consult_dwd")
                .out())
        .endsWith("_dwd.db/visit_consult_dwd/" + partition + "\t1\n");
  }

  @Test
  void footfallLoadsSaysWhichPeriodsAreComplete() {
    fixture
        .insert(at(2, "2019-07-02 01:00:00"))
        .setToday("2019-07-02")
        .runSuccessfully("visits --all");

    assertThat(
            fixture
                .bi()
                .query(
                    "SELECT period, complete FROM footfall_loads WHERE table_name = 'visit_dws'"))
        .containsExactlyInAnyOrder(
            List.of("2019-07-01", "1"),
            List.of("2019-07-02", "0"),
            List.of("2019-07", "0"),
            List.of("2019-Q3", "0"),
            List.of("2019", "0"));
  }

  @Test
  void transactionalAndBucketedTablesAreRefusedByName() {
    fixture.runSuccessfully("visits --all");

    SharedMetastore.alterTable(
        fixture,
        "dwd.visit_consult_dwd",
        table -> {
          table.getSd().setNumBuckets(4);
          table.getSd().setBucketCols(List.of("sid"));
        });
    fixture
        .runAndAssertUnchanged("visits --all")
        .failsWith(INCOMPATIBLE_TABLE, "visit_consult_dwd", "bucketed");

    SharedMetastore.alterTable(
        fixture, "dwd.visit_consult_dwd", table -> table.putToParameters("transactional", "true"));
    fixture
        .runAndAssertUnchanged("visits --all")
        .failsWith(INCOMPATIBLE_TABLE, "visit_consult_dwd", "transactional");
  }

  /** A table on one line, where a column without a type is a string. All must have comments. */
  private String describe(String name) {
    Table table = SharedMetastore.getTable(fixture, name);
    assertThat(table.getParameters().get("comment")).isNotBlank();
    return String.join(
        " | ",
        describe(table.getSd().getCols()),
        describe(table.getPartitionKeys()),
        table.getParameters().get("orc.compress") + " " + table.getTableType());
  }

  private static String describe(List<FieldSchema> columns) {
    assertThat(columns).allSatisfy(column -> assertThat(column.getComment()).isNotBlank());
    return String.join(
            " ", columns.stream().map(column -> column.getName() + ":" + column.getType()).toList())
        .replace(":string", "");
  }

  private List<@Nullable String> queryFirstColumn(String query) {
    return fixture.bi().query(query).stream().map(row -> row.get(0)).toList();
  }
}
