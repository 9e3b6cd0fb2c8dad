package io.footfall.runners;

import static io.footfall.testdata.events.TrackedEvent.at;
import static io.footfall.transforms.failure.ErrorCode.CORRUPT_FILE;
import static io.footfall.transforms.failure.ErrorCode.DATA_LOSS;
import static io.footfall.transforms.failure.ErrorCode.FILE_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.MALFORMED_RECORD;
import static io.footfall.transforms.failure.ErrorCode.UNSUPPORTED_FORMAT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.events.StarRows;
import io.footfall.testdata.events.TrackedEvent;
import io.footfall.testdata.server.SqlServer;
import io.footfall.transforms.failure.CommitStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real-world variations in collector logs, and failed nightly runs. */
@Tag("slow")
class EventLogsTest {
  private static final TrackedEvent ANN = at("2019-07-01T09:00", "e_l", "ann");
  private static final TrackedEvent BO =
      at("2019-07-01T23:59:59.999", "e_pv", "bo").on("北京😀 it's");
  private static final TrackedEvent CY = at("2019-07-02T00:00", "e_pv", "cy");

  @AutoClose
  private final FootfallFixture fixture =
      SharedMetastore.createEventsFixture(SqlServer.shared()).setToday("2019-07-03");

  @Test
  void lineBreaksAByteOrderMarkBlankLinesAndTheOtherSeparatorChangeNothing() {
    fixture.write(
        "a.log",
        "\uFEFF"
            + ANN.line()
            + "\r\n\r\n  \n"
            + BO.line().replace("^A", "\u0001")
            + "\r\n"
            + CY.line());

    assertThat(fixture.runSuccessfully("run --json").count("extract", "rejected")).isZero();

    assertCounts(ANN, BO, CY);
  }

  @Test
  void aBadLineIsRejectedWithItsFileLineAndReasonAndTheRestIsLoaded() throws IOException {
    String good = CY.line();
    List<String> lines =
        List.of(
            ANN.line(),
            good + "&tt=100%",
            good.replace("cy", "\u00ff"),
            good.replace("cy", "%FF"),
            good.substring(0, good.indexOf("&en")),
            "garbage",
            good.replaceFirst("\\^A\\d", "^Ax"),
            good + "x".repeat(16 << 20),
            CY.on(" ").line(),
            good.replaceAll("u_[us]d=[^&]*", ""),
            at("2019-07-01T10:00", "e_crt", "dee").on(null).line(),
            ANN.line());
    Path log = Files.write(fixture.directory().resolve("a.log"), lines, ISO_8859_1);

    FootfallFixture.Result result = fixture.runSuccessfully("run --json");

    assertThat(
            Stream.of("read", "rejected", "dropped", "written")
                .map(metric -> result.count("extract", metric)))
        .containsExactly(12L, 9L, 2L, 1L);
    assertThat(
            fixture
                .runSuccessfully("show " + fixture.eventsDatabase() + ".rejected_rows")
                .out()
                .lines()
                .skip(1)
                .map(row -> row.replace(log.toString(), "").split("\t", 3))
                .map(row -> row[0] + " " + row[1]))
        .containsExactlyInAnyOrder(
            ":2 the query has a bad % escape",
            ":3 the line is not UTF-8",
            ":4 u_ud is not UTF-8",
            ":5 the query has no en",
            ":6 the line has no ^A between its fields",
            ":7 the second field is no time such as 1561939200.123",
            ":8 the line is longer than the limit of 16 MB",
            ":9 the event has no pl",
            ":10 the event has neither u_ud nor u_sd");
    assertCounts(ANN);
  }

  @Test
  void logsThatCannotBeReadAreRefusedByName() throws IOException {
    fixture.run("run").failsWith(FILE_NOT_FOUND, "events.logs");
    Path notes = fixture.write("notes.log", "address,time,host,uri\n");
    fixture.run("run").failsWith(MALFORMED_RECORD, "no ^A");
    Path compressed = Files.move(notes, fixture.directory().resolve("notes.log.xz"));
    fixture.run("run").failsWith(UNSUPPORTED_FORMAT, "notes.log.xz");
    Files.delete(compressed);

    Path cut = fixture.directory().resolve("cut.log.gz");
    EventTraffic.write(cut, List.of(ANN, BO));
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 100));
    fixture.run("run").failsWith(CORRUPT_FILE, "cut.log.gz");

    assertThat(fixture.readTargetTables()).isEmpty();
  }

  @Test
  void aRenamedLogIsNoLossButAMissingOneIs() throws IOException {
    write("a.log", ANN);
    write("b.log", BO, CY);
    fixture.runSuccessfully("run");
    Files.move(fixture.directory().resolve("a.log"), fixture.directory().resolve("a.log.1"));
    fixture.runSuccessfully("run");

    Files.delete(fixture.directory().resolve("a.log.1"));
    fixture.run("run").failsWith(DATA_LOSS, "2019-07-01", "2 events", "now has 1", "--allow-loss");
    write("late.log", BO);
    fixture.run("run").failsWith(DATA_LOSS, "now has 1");
    Files.delete(fixture.directory().resolve("late.log"));
    write("b.log", CY);
    fixture.run("run").failsWith(DATA_LOSS, "now has 0");
    assertCounts(ANN, BO, CY);

    fixture.runSuccessfully("run --allow-loss");
    assertCounts(CY);
  }

  @Test
  void dayArchivedBeforeLoadingIsNotTreatedAsEmpty() throws IOException {
    write("a.log", at("2019-06-30T09:00", "e_l", "dee"));
    fixture.set("lookbackDays", 0).runSuccessfully("events --date 2019-06-30");
    write("a.log", CY);

    fixture.run("run").failsWith(DATA_LOSS, "starts on 2019-07-02", "2019-07-01");
  }

  @Test
  void allLeavesStoredDaysAfterTheSourcesLast() throws IOException {
    write("a.log", ANN, CY);
    fixture.runSuccessfully("events --all");
    write("a.log", ANN);

    assertThat(fixture.runSuccessfully("events --all --json").list("/plan/extract"))
        .containsExactly("2019-07-01");

    assertCounts(ANN, CY);
  }

  @Test
  void directoryIsReadRecursively() throws IOException {
    Files.createDirectories(fixture.directory().resolve("logs/07/01"));
    write("logs/07/01/a", ANN);

    fixture.set("events.logs", "logs").runSuccessfully("run");

    assertCounts(ANN);
  }

  @ParameterizedTest
  @CsvSource({
    "PUBLISH_TABLE, ''",
    "PUBLISH_TABLE, users_by_browser",
    "BEGIN_EXPORT, ''",
    "REPLACE_FILES, ''",
    "COMMIT_EXPORT, ''"
  })
  void theNextRunCompletesAFailedCommit(CommitStep step, String target) throws IOException {
    write("a.log", ANN, BO, CY);
    fixture.set("lookbackDays", 0).runSuccessfully("events --date 2019-07-01");

    fixture.runFailingBefore(step, target, "run");
    assertCounts(ANN, BO);
    assertThat(fixture.runSuccessfully("status").out()).contains("events: behind");

    fixture.runSuccessfully("run");
    assertCounts(ANN, BO, CY);
    assertThat(fixture.runSuccessfully("run").out()).contains("nothing is due");
  }

  @Test
  void aNewWarehouseDoesNotShrinkTheMonthThatAnotherExported() throws IOException {
    write("a.log", ANN, CY);
    fixture.runSuccessfully("run");

    fixture
        .set("events.database", fixture.eventsDatabase() + "2")
        .run("events --date 2019-07-02")
        .failsWith(DATA_LOSS, "table stats_user", "2019-07-01");

    assertCounts(ANN, CY);
  }

  @Test
  void checkAndADryRunChangeNothing() throws IOException {
    write("a.log", ANN);

    assertThat(fixture.runSuccessfully("check").out())
        .contains("*.log", "stats_user: can be created");
    assertThat(fixture.runSuccessfully("run --dry-run").out()).contains("every day in");
    assertThat(fixture.runSuccessfully("events --dry-run").out())
        .contains("2019-07-02, week-2019-06-30, 2019-07, 2019-Q3, 2019");

    assertThat(fixture.readTargetTables()).isEmpty();
    assertThat(fixture.warehouse()).doesNotExist();
  }

  private void write(String name, TrackedEvent... events) throws IOException {
    EventTraffic.write(fixture.directory().resolve(name), List.of(events));
  }

  private void assertCounts(TrackedEvent... events) {
    assertThat(StarRows.in(fixture.bi())).isEqualTo(StarRows.of(List.of(events)));
  }
}
