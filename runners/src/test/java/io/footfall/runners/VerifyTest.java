package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.VERIFICATION_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.footfall.runners.FootfallFixture.Result;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code footfall verify} counts again, lists the differences and publishes nothing. */
@Tag("slow")
class VerifyTest {
  @AutoClose
  private final FootfallFixture fixture =
      SharedMetastore.createFixture()
          .insert(
              at(1, "2019-07-01 09:00:00").withMsgCount(1),
              at(2, "2019-07-02 09:00:00").withArea(null));

  @ParameterizedTest
  @CsvSource({"quarterly, direct", "monthly, spark"})
  void correctCountsPass(String layout, String runner) {
    fixture.set("visits.layout", layout).runSuccessfully("visits --all");

    for (String days : List.of("--all", "--date 2019-07-02", "--date 2019-07-09")) {
      assertThat(
              fixture
                  .runAndAssertUnchanged("verify " + days + " --runner " + runner)
                  .exits(0)
                  .out())
          .contains("equal");
    }
  }

  @Test
  void aChangeInTheSourceShowsInDwsAndMySql() {
    fixture.runSuccessfully("visits --all");
    fixture.insert(at(3, "2019-07-02 09:00:00").withArea("Atlantis"));

    Result result =
        fixture
            .runAndAssertUnchanged("verify --date 2019-07-02")
            .failsWith(VERIFICATION_FAILED, "footfall visits");

    assertThat(result.out())
        .contains("_dws.visit_dws lacks", "MySQL visit_dws lacks")
        .doesNotContain("consult_dws");
    fixture.runSuccessfully("verify --date 2019-07-01");
  }

  @Test
  void rowsChangedOrDoubledInMySqlAreListed() {
    fixture.runSuccessfully("visits --all");
    fixture
        .bi()
        .execute(
            "UPDATE visit_dws SET sid_total = 99 WHERE time_str = '2019' AND group_type = '5'",
            "INSERT INTO consult_dws SELECT * FROM consult_dws WHERE time_str = '2019-07'");

    JsonNode found =
        fixture
            .runAndAssertUnchanged("verify --all --json")
            .exits(3)
            .json()
            .at("/jobs/0/differences");

    assertThat(found.findValuesAsText("table"))
        .containsExactly("MySQL visit_dws", "MySQL consult_dws");
    assertThat(found.findValuesAsText("missing")).containsExactly("1", "0");
    assertThat(found.findValuesAsText("extra")).containsExactly("1", "3");
    assertThat(found.at("/0/examples").findValuesAsText("sid_total"))
        .containsExactlyInAnyOrder("2", "99");
  }

  @Test
  void beforeTheFirstLoadEveryRowIsMissing() {
    int rows = fixture.computeExpectedResults().visits().size();

    Result result = fixture.runAndAssertUnchanged("verify --all").exits(3);

    assertThat(result.out()).contains("MySQL visit_dws lacks " + rows + " rows");
  }
}
