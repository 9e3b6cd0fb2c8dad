package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.VALUE_NOT_ENCODABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.SqlServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tables of every type come back from each format as they were. */
@Tag("slow")
class RoundTripTest {
  private static final List<String> STORAGE_SPECS =
      List.of("stored as orc", "stored as parquet", "stored as avro");

  @Test
  void onMariaDb() {
    importAndExport(SqlServer.shared());
  }

  @Test
  void onMySqlInAnotherZoneAndWithoutStrictness() {
    try (SqlServer server = SqlServer.mySql("--sql-mode=", "--default-time-zone=-05:00")) {

      importAndExport(server);
    }
  }

  private static void importAndExport(SqlServer server) {
    try (FootfallFixture fixture = SharedMetastore.createFixture(server).withoutVisits()) {
      String text = " --null-string \\\\M --null-non-string \\\\M --escaped-by \\\\";
      for (int seed = 0; seed < 2; seed++) {
        RandomTable table = RandomTable.of(seed);
        String database = fixture.prefix() + "_" + seed;
        String named = "--hcatalog-database " + database + " --hcatalog-table ";
        String directory = fixture.directory() + "/files" + seed;
        table.create(fixture.chat());
        for (String storageSpec : STORAGE_SPECS) {
          String hive = named + storageSpec.replace(' ', '_');
          fixture
              .runSqoop(
                  "import",
                  "--table source --create-hcatalog-table " + hive + " --hcatalog-storage-stanza",
                  storageSpec)
              .exits(0);
          assertRoundTrips(fixture, table, hive);
        }
        fixture
            .runSqoop(
                "import",
                "--table source --hive-import --escaped-by \\\\ --hive-table " + database + ".text")
            .exits(0);
        assertRoundTrips(fixture, table, named + "text");
        for (String format :
            List.of(
                " --as-parquetfile", text, text + " --enclosed-by \" --fields-terminated-by \\t")) {
          fixture
              .runSqoop(
                  "import", "--table source --delete-target-dir --target-dir " + directory + format)
              .exits(0);
          assertRoundTrips(
              fixture,
              table,
              "--export-dir "
                  + directory
                  + format.replace(" --as-parquetfile", "").replace(" --", " --input-"));
        }
        fixture
            .runSqoop("import", "--table source --delete-target-dir --target-dir " + directory)
            .failsWith(VALUE_NOT_ENCODABLE);
        fixture
            .runSqoop(
                "import",
                "--table source --create-hcatalog-table " + named + "seq --hcatalog-storage-stanza",
                "stored as sequencefile")
            .failsWith(VALUE_NOT_ENCODABLE);
      }
    }
  }

  private static void assertRoundTrips(FootfallFixture fixture, RandomTable table, String from) {
    fixture.runSqoop("export", "--table back " + from).exits(0);
    assertThat(table.contentOf(fixture.chat(), "back"))
        .as(from)
        .isEqualTo(table.contentOf(fixture.chat(), "source"));
    fixture.chat().execute("DELETE FROM back");
  }
}
