package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.footfall.runners.FootfallFixture.Result;
import io.footfall.transforms.failure.CommitStep;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Monitoring alerts on these fields. New ones may come, but none may go or change its meaning. */
@Tag("slow")
class JsonTest {
  private static final List<String> SUMMARY =
      List.of(
          "format",
          "status",
          "exitCode",
          "run",
          "startedAt",
          "seconds",
          "jobs",
          "warnings",
          "error",
          "log");

  @AutoClose
  private final FootfallFixture fixture =
      SharedMetastore.createFixture().setToday("2019-07-02").insert(at(1, "2019-07-01 09:00:00"));

  @Test
  void aRunPrintsOneLineWithItsPlanAndSteps() {
    Result result = fixture.runSuccessfully("run --json");

    JsonNode json = summary(result, "ok");
    assertThat(json.get("startedAt").asText()).isEqualTo("2019-07-01T18:00:00Z");
    assertThat(json.get("error").isNull()).isTrue();
    assertThat(fields(json.at("/jobs/0"))).contains("job", "plan", "steps", "differences");
    assertThat(fields(json.at("/jobs/0/plan")))
        .containsExactly("extract", "enrich", "aggregate", "export");
    assertThat(result.list("/plan/export"))
        .containsExactly("2019-07-01", "2019-07", "2019-Q3", "2019");
    assertThat(json.at("/jobs/0/steps").findValuesAsText("name"))
        .containsExactly("extract", "enrich", "aggregate", "export", "publish");
    assertThat(fields(json.at("/jobs/0/steps/0")))
        .contains("seconds", "read", "rejected", "skipped", "unmatched", "zeroDates", "written");
  }

  @Test
  void everyExitStatusHasTheSameJsonFields() {
    summary(fixture.runSuccessfully("run --json --dry-run"), "planned");

    JsonNode refused = summary(fixture.run("visits --json --date 2019-08-01").exits(3), "refused");
    assertThat(refused.get("error").asText()).contains("web_chat_ems_2019_08");

    JsonNode fault =
        summary(fixture.runFailingBefore(CommitStep.COMMIT_EXPORT, "run --json"), "fault");
    assertThat(Path.of(fault.get("log").asText())).content().contains("died before");

    summary(
        fixture.set("timezone", "UTC").set("lookbackDays", "soon").run("run --json").exits(2),
        "usage");
  }

  @Test
  void statusSaysWhetherAllIsUpToDateAndHowTheLastRunEnded() {
    String run = fixture.runSuccessfully("run --json").json().get("run").asText();

    JsonNode status = fixture.runSuccessfully("status --json").json();

    assertThat(fields(status)).contains("format", "upToDate", "jobs", "error");
    assertThat(status.get("upToDate").asBoolean()).isTrue();
    assertThat(fields(status.at("/jobs/0")))
        .contains("job", "done", "missing", "stale", "stalePeriods", "lastRun");
    assertThat(fields(status.at("/jobs/0/lastRun"))).contains("startedAt", "seconds", "error");
    assertThat(status.at("/jobs/0/lastRun/run").asText()).isEqualTo(run);
    assertThat(status.at("/jobs/0/lastRun/status").asText()).isEqualTo("ok");
    assertThat(
            fixture
                .setToday("2019-07-03")
                .runSuccessfully("status --json")
                .json()
                .get("upToDate")
                .asBoolean())
        .isFalse();
  }

  @Test
  void failedJobsAreReportedAndTheOthersAreSummarized() {
    fixture
        .set("applogs.root", "nowhere")
        .set("events.logs", "none/*.log")
        .set("events.target", "bi");

    Result text = fixture.run("run").exits(3, "none/*.log", "applogs.root");
    JsonNode jobs = fixture.run("run --json").json().get("jobs");

    assertThat(text.out()).contains("visits: 2019-07-01", "aggregate").doesNotContain("Done");
    assertThat(jobs.at("/0/error").isNull()).isTrue();
    assertThat(jobs.at("/1/error").asText()).contains("none/*.log");
    assertThat(jobs.at("/2/error").asText()).contains("applogs.root");
  }

  private static JsonNode summary(Result result, String status) {
    assertThat(result.out()).hasLineCount(1);
    JsonNode json = result.json();
    assertThat(fields(json)).containsAll(SUMMARY);
    assertThat(json.get("format").asInt()).isEqualTo(1);
    assertThat(json.get("status").asText()).isEqualTo(status);
    assertThat(json.get("exitCode").asInt()).isEqualTo(result.exitCode());
    return json;
  }

  private static Iterable<String> fields(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).toList();
  }
}
