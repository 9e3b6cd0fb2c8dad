package io.footfall.testdata.hive;

import static io.footfall.testdata.reference.Layout.MONTHLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.reference.ReferenceCounts;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.reference.Unmatched;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LegacyWarehouseTest {
  @Test
  void hiveSparkAndDuckDbAgreeOnWhatTheScriptsLeave(@TempDir Path warehouse) throws Exception {
    List<Visit> visits =
        new ArrayList<>(
            Traffic.of(1, LocalDate.of(2019, 6, 30), LocalDate.of(2019, 7, 1), 200).toList());
    visits.add(
        Visit.at(998, "2019-07-01 23:59:59.500").withArea("中国😀\t\n\1\\N").withChannel(null));
    visits.add(Visit.at(999, "2019-07-01 08:00:00").withSid("").withChannel("").withMsgCount(null));
    ResultTables expected = ReferenceCounts.of(visits, MONTHLY, Unmatched.DROP);

    LegacyWarehouse legacy =
        LegacyWarehouse.build(warehouse, visits, MONTHLY, ZoneId.of("Asia/Shanghai"));

    assertThat(legacy.counts().differencesFrom(expected)).isEmpty();
    TestDatabase bi = SqlServer.shared().createDatabase();
    legacy.exportWide(bi);
    assertThat(ResultTables.read(bi, MONTHLY).differencesFrom(expected)).isEmpty();
    assertThat(columnsInAFileOf(warehouse.resolve(LegacyWarehouse.DETAIL_DIRECTORY)))
        .startsWith("_col0", "_col1");
    try (SparkSql spark = SparkSql.embedded(warehouse)) {
      assertThat(spark.storedCounts(MONTHLY).differencesFrom(expected)).isEmpty();
      assertThat(spark.query("SHOW PARTITIONS itcast_ods.web_chat_ems"))
          .containsExactly(List.of("starts_time=2019-07-01"), List.of("starts_time=2019-07-02"));
      assertThat(spark.query("SELECT create_time FROM itcast_dwd.visit_consult_dwd WHERE sid = ''"))
          .containsExactly(List.of("1561939200"));
    }
  }

  private static List<String> columnsInAFileOf(Path table) throws Exception {
    try (Stream<Path> files = Files.walk(table)) {
      Path file = files.filter(path -> path.endsWith("000000_0")).findFirst().orElseThrow();
      try (Reader orc =
          OrcFile.createReader(
              new org.apache.hadoop.fs.Path(file.toUri()),
              OrcFile.readerOptions(new Configuration()))) {
        return orc.getSchema().getFieldNames();
      }
    }
  }
}
