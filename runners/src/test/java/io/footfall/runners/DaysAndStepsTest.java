package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.MISSING_STEP_INPUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.reference.ResultTables;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The options of {@code footfall visits}. */
@Tag("slow")
class DaysAndStepsTest {
  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createFixture().setToday("2019-07-03");

  @BeforeEach
  void populateSource() {
    fixture.insert(
        at(1, "2019-06-30 23:00:00").withMsgCount(1),
        at(1, "2019-07-01 09:00:00"),
        at(2, "2019-07-02 09:00:00").withoutText(),
        at(3, "2019-07-03 01:00:00"));
  }

  @ParameterizedTest
  @CsvSource({
    "visits, 2019-07-02",
    "visits --date 2019-07-01, 2019-07-01",
    "visits --date 2019/7/1, 2019-07-01",
    "visits --date 20190701, 2019-07-01",
    "visits --date=2019.07.01, 2019-07-01",
    "visits --from 2019-6-30 --to 20190702, 2019-06-30..2019-07-02",
    "visits --all, 2019-06-30..2019-07-03"
  })
  void everyDateOptionIsParsed(String line, String days) {
    assertThat(fixture.runSuccessfully(line + " --dry-run --json").list("/plan/extract"))
        .containsExactly(days);
  }

  @ParameterizedTest
  @CsvSource({
    "--date 01/07/2019, year first",
    "--date 2019-02-30, calendar",
    "--from 2019-07-01, --to",
    "--from 2019-07-02 --to 2019-07-01, after",
    "--all --date 2019-07-01, only one",
    "2019-07-01, --date",
    "--steps count, count",
    "--steps export --skip-ods, extract and enrich",
    "--runner flink, flink",
    "--dryrun, --dry-run",
    "-- --noSuchOption=1, noSuchOption"
  })
  void aWrongCommandLineIsExplained(String options, String remediation) {
    fixture.run("visits " + options).exits(2, remediation);
    assertThat(fixture.warehouse()).doesNotExist();
  }

  @Test
  void daysLoadedInAnyOrderAndAgainGiveTheTablesOfOneLoad() {
    fixture.runSuccessfully("visits --all");
    Layers whole = fixture.readLayers();
    fixture.bi().execute("DROP TABLE visit_dws, consult_dws");
    fixture.set("visits.prefix", fixture.prefix() + "again");

    for (String day :
        List.of("2019-07-03", "2019-06-30", "2019-07-02", "2019-07-01", "2019-07-02")) {
      fixture.runSuccessfully("visits --date " + day);
    }

    assertThat(fixture.readLayers()).isEqualTo(whole);
    fixture.assertCountsMatchReference();
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "spark"})
  void eachStepAloneWritesItsLayerFromTheStoredOneBeforeIt(String runner) {
    ResultTables expected = fixture.computeExpectedResults();
    String step = "visits --all --runner " + runner + " --steps ";

    fixture.runSuccessfully(step + "extract");
    assertThat(fixture.readLayers().chats().rows()).hasSize(4);
    assertThat(fixture.readLayers().details().rows()).isEmpty();

    fixture.chat().execute("DROP DATABASE " + fixture.chat().name());
    fixture.runSuccessfully(step + "enrich");
    assertThat(fixture.readLayers().details().rows()).hasSize(4);
    assertThat(fixture.readLayers().visits().rows()).isEmpty();

    fixture.runSuccessfully(step + "aggregate");
    assertThat(fixture.readLayers().counts()).isEqualTo(expected);
    assertThat(fixture.readTargetTables()).isEmpty();

    fixture.runSuccessfully(step + "export");
    assertThat(fixture.readResults()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"enrich", "aggregate", "export"})
  void aStepWithNothingToStartFromIsRefused(String step) {
    fixture
        .runAndAssertUnchanged("visits --date 2019-07-01 --steps " + step)
        .failsWith(MISSING_STEP_INPUT, "2019-07-01", "--steps");
  }

  @Test
  void aDryRunPrintsThePlanAndChangesNothing() {
    fixture.runSuccessfully("visits --date 2019-06-30");

    Result visits = fixture.runAndAssertUnchanged("visits --date 2019-07-01 --dry-run").exits(0);
    Result run = fixture.runAndAssertUnchanged("run --dry-run").exits(0);

    assertThat(visits.out()).contains("extract", "export", "2019-07-01, 2019-07, 2019-Q3, 2019");
    assertThat(run.out()).contains("2019-07-01..2019-07-02");
  }

  @Test
  void theSummaryGivesTheRowsOfEachStep() {
    int counts =
        fixture.computeExpectedResults().visits().size()
            + fixture.computeExpectedResults().consults().size();

    Result result = fixture.runSuccessfully("visits --all");

    assertThat(result.out())
        .containsPattern("extract +7 +0 +0 +0 +7 ")
        .containsPattern("enrich +4 +0 +0 +1 +4")
        // June's visit is read for its month, and again for the year.
        .containsPattern("aggregate +5 +0 +0 +0 +" + counts)
        .containsPattern("export +" + counts + " +0 +0 +0 +" + counts);
  }
}
