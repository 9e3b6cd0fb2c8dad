package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.CORRUPT_FILE;
import static io.footfall.transforms.failure.ErrorCode.DATA_LOSS;
import static io.footfall.transforms.failure.ErrorCode.FILE_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.MISSING_STEP_INPUT;
import static io.footfall.transforms.failure.ErrorCode.STRAY_DATE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.applogs.Lzop;
import io.footfall.transforms.failure.CommitStep;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AppLogsTest {
  private static final String DAY = "2020-04-03";
  private static final String EVENTS = "logs/topic_event/" + DAY + "/";

  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createFixture().withoutVisits();

  private final String database = fixture.prefix() + "_logs";

  AppLogsTest() {
    fixture.set("applogs.root", "logs").set("applogs.database", database);
  }

  private static String buildLine(String device) {
    return "1585872000123|{\"cm\":{\"mid\":\"" + device + "\"},\"et\":[{\"en\":\"ad\"}]}";
  }

  private List<String> readDeviceIds() {
    return fixture.show(database + ".dwd_base_event_log").stream()
        .map(row -> row.substring(0, row.indexOf('|')))
        .toList();
  }

  @Test
  void wrappedAndFlatLinesGiveTheRowsOfTheSpec() {
    fixture.write(
        EVENTS + "a",
        """
        1585872000123|{"et":[ {"ett":"1", "en":"display","kv":{"a":"x |y","b":[1.50, {"en":"no"}]}}, {"kv":1}, 7, {"en":"ad"}],"cm":{"mid":"m\\u4e00","uid":7,"vc":null,"la":1.50}}
        1585872000124|{"cm":{"mid":"quiet"},"et":[]}
        1585872000125|{"cm":{"mid":"quieter"}}
        """);
    fixture.write(
        "logs/topic_start/" + DAY + "/a", "{\"mid\":\"m2\", \"en\":\"start\",\"os\":\"8.1\"}");

    fixture.runSuccessfully("applogs --date " + DAY);

    String common = "m一|7|||||||||||||||1.50|";
    assertThat(fixture.show(database + ".dwd_base_event_log"))
        .containsExactly(
            common
                + "display|{\"ett\":\"1\",\"en\":\"display\",\"kv\":{\"a\":\"x |y\",\"b\":[1.50,{\"en\":\"no\"}]}}|1585872000123|"
                + DAY,
            common + "ad|{\"en\":\"ad\"}|1585872000123|" + DAY);
    assertThat(fixture.show(database + ".dwd_base_start_log"))
        .containsExactly(
            "m2||||||8.1|||||||||||start|{\"mid\":\"m2\",\"en\":\"start\",\"os\":\"8.1\"}||" + DAY);
    assertThat(fixture.show(database + ".rejected_rows"))
        .singleElement()
        .asString()
        .contains("/a:1|element 2 of et has no en; element 3");
  }

  @Test
  void badLinesAreRejectsThatNameTheirCauseAndOdsKeepsThem() throws IOException {
    Path file =
        fixture.write(
            EVENTS + "a",
            String.join(
                "\r\n",
                "\uFEFF" + buildLine("first"),
                "",
                buildLine("cut").substring(0, 50),
                buildLine("deep").replace("\"ad\"", "[".repeat(1001)),
                buildLine("long").replace("ad", "a".repeat(16 << 20)),
                buildLine("two") + "{}",
                "158587200|{}",
                "{\"mid\":\"flat\"}",
                buildLine("last"),
                ""));
    Files.write(file, buildLine("caf\u00e9").getBytes(ISO_8859_1), StandardOpenOption.APPEND);

    FootfallFixture.Result result = fixture.runSuccessfully("applogs --all --json");

    assertThat(readDeviceIds()).containsExactlyInAnyOrder("first", "last");
    assertThat(result.count("load", "written")).isEqualTo(9);
    assertThat(fixture.show(database + ".rejected_rows"))
        .map(row ->
            row.substring(row.indexOf("/a:") + 3, row.indexOf('|', row.indexOf('|') + 1))
                .replaceFirst("JSON: .*", "JSON"))
        .containsExactlyInAnyOrder(
            "3|bad JSON",
            "4|the JSON is nested more than 1000 deep",
            "5|the line is longer than 16 MB",
            "6|more follows the JSON object",
            "7|the line starts with neither 13 digits and ",
            "8|a line without a server time must have \"en\":\"start\"",
            "10|the line is not UTF-8");
  }

  @Test
  void aDamagedFileFailsItsOwnDayByNameAndTheOthersLoad() throws Exception {
    Path directory = fixture.write(EVENTS + "empty.lzo", "").getParent();
    byte[] compressed = Lzop.run(buildLine("lzo").getBytes(UTF_8), "-9");
    Files.write(directory.resolve("a.lzo"), compressed);
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(directory.resolve("b.gz")))) {
      out.write(buildLine("gzip").getBytes(UTF_8));
    }
    fixture.write(EVENTS + "a.lzo.index", "index");
    fixture.write(EVENTS + "c.lzo.tmp", "half");
    fixture.run("applogs --all").exits(0, "1 .tmp files", "1 .index files");
    Files.write(directory.resolve("c.lzo"), Arrays.copyOf(compressed, compressed.length - 5));
    fixture.write("logs/topic_event/2020-04-04/a", buildLine("next"));

    fixture.run("applogs --all").failsWith(CORRUPT_FILE, "c.lzo is truncated or corrupt");

    Files.move(directory.resolve("c.lzo"), directory.resolve("c.lzo._COPYING_"));
    fixture.write(EVENTS + "a", buildLine("lzo"));
    fixture.run("applogs --all").exits(3, "a exists both compressed and uncompressed");

    assertThat(readDeviceIds()).containsExactlyInAnyOrder("lzo", "gzip", "next");
  }

  @Test
  void smallInputFilesAreCombined() {
    IntStream.range(0, 10_000).forEach(file -> fixture.write(EVENTS + file, buildLine("m" + file)));

    fixture.runSuccessfully("applogs --all --runner spark --");

    assertThat(readDeviceIds()).hasSize(10_000).doesNotHaveDuplicates();
    assertThat(SharedMetastore.listDataFiles(fixture, "logs.dwd_base_event_log", "dt=" + DAY))
        .hasSizeBetween(1, 4);
    assertThat(SharedMetastore.listDataFiles(fixture, "logs.ods_event_log", "dt=" + DAY))
        .hasSizeBetween(1, 4);
  }

  @Test
  void runLoadsChangedDaysRecoversFromACrashAndRefusesDataLoss() throws IOException {
    Path first = fixture.write(EVENTS + "a", buildLine("early"));
    fixture.setToday("2020-04-10").runSuccessfully("run");
    Path late = fixture.write(EVENTS + "b", buildLine("late"));
    assertThat(fixture.runSuccessfully("status --json").list("/stale")).containsExactly(DAY);

    fixture.runFailingBefore(CommitStep.PUBLISH_TABLE, database + ".dwd_base_event_log", "run");
    Files.delete(first);
    Files.delete(late);
    fixture.runSuccessfully("run");

    assertThat(readDeviceIds()).containsExactlyInAnyOrder("early", "late");
    assertThat(fixture.runSuccessfully("status --json").json().get("upToDate").asBoolean())
        .isTrue();
    fixture.run("applogs --date " + DAY).failsWith(DATA_LOSS, "ODS", "2 lines", "--allow-loss");
    fixture.write(EVENTS + "c", (buildLine("later") + "\n").repeat(3));
    fixture.write("logs/topic_event/2020-04-09/a", buildLine("yesterday"));
    fixture.run("run").failsWith(DATA_LOSS, "ODS", "2 lines");
    assertThat(readDeviceIds()).containsExactlyInAnyOrder("early", "late", "yesterday");
    fixture
        .run("applogs --steps flatten --date 2020-01-01")
        .failsWith(MISSING_STEP_INPUT, "2020-01-01");
    fixture.set("applogs.root", "elsewhere").run("run").failsWith(FILE_NOT_FOUND, "applogs.root");
  }

  @Test
  void aTableThatReadsOnlyLzoGetsThatAndIsFlattenedFromIt() throws Exception {
    fixture.write("logs/topic_event/2020-04-01/a", "");
    fixture.runSuccessfully("applogs --all");
    SharedMetastore.alterTable(
        fixture,
        "logs.ods_event_log",
        table -> table.getSd().setInputFormat("com.hadoop.mapred.DeprecatedLzoTextInputFormat"));
    fixture.write(EVENTS + "a", buildLine("old"));

    fixture.runSuccessfully("applogs --steps load --date " + DAY);
    assertThat(readDeviceIds()).isEmpty();
    Path stored = SharedMetastore.listDataFiles(fixture, "logs.ods_event_log", "dt=" + DAY).get(0);
    Files.writeString(stored.resolveSibling(stored.getFileName() + ".index"), "index");
    fixture.runSuccessfully("applogs --steps flatten --date " + DAY);

    assertThat(stored.toString()).endsWith(".lzo");
    assertThat(Lzop.run(Files.readAllBytes(stored), "-d"))
        .asString(UTF_8)
        .isEqualTo(buildLine("old") + "\n");
    assertThat(readDeviceIds()).containsExactly("old");
  }

  @Test
  void outlierDateDirectoryCreatesNoEmptyPartitions() {
    fixture.write("logs/topic_event/1970-01-01/a", buildLine("lost"));
    fixture.write(EVENTS + "a", buildLine("early"));

    fixture.setToday("2020-04-05").run("run").failsWith(STRAY_DATE, "1970-01-01", DAY);

    fixture.runSuccessfully("applogs --all");
    assertThat(readDeviceIds()).containsExactlyInAnyOrder("lost", "early");
  }
}
