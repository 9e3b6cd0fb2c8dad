package io.footfall.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.reference.Weblog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The visits job on real traffic with known results. {@link SparkSubmitIT} loads the same data
 * under {@code spark-submit}.
 */
@Tag("slow")
class WeblogTest {
  private static final List<String> TABLES =
      List.of(
          "ods.web_chat_ems",
          "ods.web_chat_text_ems",
          "dwd.visit_consult_dwd",
          "dws.visit_dws",
          "dws.consult_dws");

  /**
   * Both writers use the same ORC library, so a file has the same writer id and version. But only
   * Hive's writer applies the table property {@code orc.compress.size}, which the file tail
   * records.
   */
  private static final int TABLE_COMPRESSION_SIZE = 16 << 10;

  @ParameterizedTest
  @ValueSource(strings = {"direct", "spark"})
  void nativeWriterGivesTheExpectedTables(String runner) {
    try (FootfallFixture fixture = new FootfallFixture()) {
      Weblog.load(fixture.chat());

      fixture.runSuccessfully("visits --all --runner " + runner);

      assertExpectedTables(fixture);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "spark"})
  void hcatalogWriterGivesTheExpectedTables(String runner) throws IOException {
    try (FootfallFixture fixture = SharedMetastore.createFixture()) {
      loadWithTableCompressionSize(fixture.set("warehouse.writer", "hcatalog"), runner);

      assertExpectedTables(fixture);
      assertThat(readCompressionSizes(fixture)).containsOnly(TABLE_COMPRESSION_SIZE);
    }
  }

  /** The control for the test above: the compression size does identify the writer. */
  @Test
  void nativeWriterIgnoresTheTableCompressionSize() throws IOException {
    try (FootfallFixture fixture = SharedMetastore.createFixture()) {
      loadWithTableCompressionSize(fixture, "direct");

      assertExpectedTables(fixture);
      assertThat(readCompressionSizes(fixture)).doesNotContain(TABLE_COMPRESSION_SIZE);
    }
  }

  /** Without a terminal, each pipeline prints exactly one progress line to standard error. */
  @Test
  void fullLoadStartsOnePipeline() {
    try (FootfallFixture fixture = SharedMetastore.createFixture()) {
      Weblog.load(fixture.chat());

      assertThat(fixture.runSuccessfully("visits --all").err().lines()).hasSize(1);
    }
  }

  /** The first run creates the tables, and the second replaces every file that the first wrote. */
  private static void loadWithTableCompressionSize(FootfallFixture fixture, String runner) {
    Weblog.load(fixture.chat());
    fixture.runSuccessfully("visits --date 2015-05-17 --runner " + runner);
    for (String name : TABLES) {
      SharedMetastore.alterTable(
          fixture,
          name,
          table -> table.putToParameters("orc.compress.size", "" + TABLE_COMPRESSION_SIZE));
    }
    fixture.runSuccessfully("visits --all --runner " + runner);
  }

  private static void assertExpectedTables(FootfallFixture fixture) {
    assertThat(fixture.readResults().differencesFrom(Weblog.expected())).as("MySQL").isEmpty();
    assertThat(fixture.readLayers().counts().differencesFrom(Weblog.expected()))
        .as("DWS")
        .isEmpty();
  }

  /** Reads the tail of every committed data file of {@link #TABLES}. */
  private static List<Integer> readCompressionSizes(FootfallFixture fixture) throws IOException {
    List<Integer> sizes = new ArrayList<>();
    for (String name : TABLES) {
      Path table = fixture.warehouse().resolve(fixture.prefix() + "_" + name.replace(".", ".db/"));
      for (Path file : listDataFiles(table)) {
        try (Reader reader =
            OrcFile.createReader(
                new org.apache.hadoop.fs.Path(file.toUri()),
                OrcFile.readerOptions(new Configuration()))) {
          sizes.add(reader.getCompressionSize());
        }
      }
    }
    return sizes;
  }

  /** As in Hive, a name that starts with {@code _} or {@code .} is not data. */
  private static List<Path> listDataFiles(Path table) throws IOException {
    try (Stream<Path> tree = Files.walk(table)) {
      List<Path> files =
          tree.filter(Files::isRegularFile)
              .filter(file -> !table.relativize(file).toString().matches("(.*/)?[_.].*"))
              .toList();
      assertThat(files).as("data files in %s", table).isNotEmpty();
      return files;
    }
  }
}
