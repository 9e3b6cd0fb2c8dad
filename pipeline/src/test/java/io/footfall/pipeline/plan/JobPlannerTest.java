package io.footfall.pipeline.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class JobPlannerTest {
  private static final LocalDate YESTERDAY = LocalDate.of(2020, 1, 1);
  private static final LocalDate OLD_DAY = LocalDate.of(2019, 12, 5);
  private static final Days DUE = new Days.Due();
  private static final Days ALL = new Days.All();

  private final InMemoryJob job = new InMemoryJob();
  private Set<Step> steps = EnumSet.allOf(Step.class);
  private int lookbackDays;
  private DataLossPolicy lossPolicy = DataLossPolicy.REFUSE;

  @Test
  void missedDaysAcrossNewYearAreDue() {
    job.load(parseDays("2019-12-01..2019-12-29"));

    assertThat(plan(DUE).plan().describe())
        .containsEntry(Step.EXTRACT, List.of("2019-12-30..2020-01-01"))
        .containsEntry(
            Step.EXPORT, List.of("2019-12-30..2020-01-01", "2019-12", "2020-01", "2019", "2020"));
  }

  @Test
  void anOldGapAndTheLookbackAreDue() {
    loadUntilYesterday();
    job.statuses.remove(OLD_DAY);
    lookbackDays = 2;

    assertThat(describeExtract(DUE)).isEqualTo("2019-12-05, 2019-12-31..2020-01-01");
  }

  @Test
  void nothingIsDueTwiceWithoutALookback() {
    loadUntilYesterday();

    assertThat(plan(DUE).plan().describe()).isEmpty();
    assertThat(createPlanner(DUE).getProgress().isUpToDate()).isTrue();
  }

  @Test
  void theLookbackStopsAtTheFirstDay() {
    job.load(List.of(YESTERDAY));
    lookbackDays = 9;

    assertThat(describeExtract(DUE)).isEqualTo("2020-01-01");
  }

  @Test
  void nothingIsDueAfterYesterday() {
    job.load(List.of(YESTERDAY.plusDays(1)));
    lookbackDays = 9;

    assertThat(describeExtract(DUE)).isEmpty();
  }

  @Test
  void aSourceWithDailyDirectoriesNeedsNoLookback() {
    loadUntilYesterday();
    job.isPartitionedByDay = true;
    lookbackDays = 2;

    assertThat(describeExtract(DUE)).isEmpty();
  }

  @Test
  void aFirstRunStartsAtTheSourcesFirstDay() {
    job.sourceDays.add(OLD_DAY);

    assertThat(describeExtract(DUE)).isEqualTo("2019-12-05..2020-01-01");
  }

  @Test
  void aStrayDateIsRefused() {
    job.sourceDays.addAll(List.of(LocalDate.of(2000, 1, 1), OLD_DAY));

    assertRefused(DUE, ErrorCode.STRAY_DATE);
    assertRefused(ALL, ErrorCode.STRAY_DATE);
  }

  @Test
  void allSkipsArchivedAndFutureDays() {
    job.load(parseDays("2019-12-01..2019-12-20"));
    job.sourceDays.retainAll(parseDays("2019-12-05..2019-12-10"));
    job.sourceDays.add(YESTERDAY.plusYears(1));

    assertThat(describeExtract(ALL)).isEqualTo("2019-12-05..2019-12-10");
  }

  @Test
  void aModifiedOldDayIsStaleAndDue() {
    loadUntilYesterday();
    job.changes.put(OLD_DAY, DayChange.MODIFIED);

    assertThat(describeExtract(DUE)).isEqualTo("2019-12-05");
    assertThat(createPlanner(DUE).getProgress())
        .isEqualTo(
            new JobProgress(
                List.of("2019-12-01..2019-12-04", "2019-12-06..2020-01-01"),
                List.of(),
                List.of("2019-12-05"),
                List.of("2019-12", "2019")));
  }

  @Test
  void anInheritedDayIsNeverDue() {
    loadUntilYesterday();
    job.statuses.put(YESTERDAY, StoredDays.Status.INHERITED);
    lookbackDays = 2;

    assertThat(describeExtract(DUE)).isEqualTo("2019-12-31");
  }

  @Test
  void aDayOfOtherSettingsJoinsAnyPlan() {
    loadUntilYesterday();
    job.statuses.put(OLD_DAY, StoredDays.Status.INCOMPATIBLE);

    assertThat(describeExtract(select(YESTERDAY))).isEqualTo("2019-12-05, 2020-01-01");
  }

  @Test
  void aStaleLayerIsRebuiltWithoutTheSource() {
    loadUntilYesterday();
    job.unexportedPartitions.add(Grain.YEAR.of(OLD_DAY));
    assertThat(plan(DUE).plan().describe()).isEqualTo(Map.of(Step.EXPORT, List.of("2019")));

    job.stalePartitions.add(Grain.MONTH.of(OLD_DAY));
    assertThat(plan(DUE).plan().describe())
        .isEqualTo(
            Map.of(Step.AGGREGATE, List.of("2019-12"), Step.EXPORT, List.of("2019-12", "2019")));

    job.staleDetail.add(OLD_DAY);
    assertThat(plan(DUE).plan().describe())
        .containsEntry(Step.ENRICH, List.of("2019-12-05"))
        .doesNotContainKey(Step.EXTRACT);
  }

  @Test
  void anUnavailableDayWaits() {
    job.load(parseDays("2019-12-01..2019-12-30"));
    job.unavailableDays.add(YESTERDAY);

    assertThat(describeExtract(DUE)).isEqualTo("2019-12-31");
    assertThat(plan(DUE).warnings()).singleElement().asString().contains("2020-01-01");
  }

  @Test
  void aLostDayIsALossUnlessThatIsAllowed() {
    loadUntilYesterday();
    job.unavailableDays.add(YESTERDAY);
    job.changes.put(YESTERDAY, DayChange.lost("its table is gone"));
    lookbackDays = 1;
    assertThat(plan(DUE).losses()).hasSize(1);

    lossPolicy = DataLossPolicy.ALLOW;
    assertThat(plan(DUE).plan().describe()).isEmpty();
  }

  @Test
  void aShrunkDayIsReloadedOnlyByName() {
    loadUntilYesterday();
    job.changes.put(OLD_DAY, DayChange.SHRUNK);

    assertThat(describeExtract(DUE)).isEmpty();
    assertThat(plan(DUE).warnings()).singleElement().asString().contains("2019-12-05");
    assertThat(plan(ALL).losses()).singleElement().asString().contains("2019-12-05");
    assertThat(plan(select(OLD_DAY)).losses()).isEmpty();
  }

  @Test
  void lostDetailIsALossUnlessThePlanRestoresIt() {
    loadUntilYesterday();
    job.lostDetail.add(OLD_DAY);

    assertThat(plan(DUE).plan().describe()).isEmpty();
    assertThat(plan(select(OLD_DAY.plusDays(1))).losses())
        .hasSize(2)
        .first()
        .asString()
        .contains("shop.detail", "2019-12-05");
    assertThat(plan(select(OLD_DAY)).losses()).isEmpty();

    job.changes.put(OLD_DAY, DayChange.EMPTY);
    assertThat(plan(select(OLD_DAY)).losses()).isNotEmpty();
  }

  @Test
  void daysThatOnlyTheTargetCountsAreALoss() {
    job.targetDays.add(OLD_DAY);

    assertThat(plan(select(OLD_DAY.plusDays(1))).losses())
        .singleElement()
        .asString()
        .contains("counts", "2019-12-05");
    assertThat(plan(select(OLD_DAY)).losses()).isEmpty();
  }

  @Test
  void aLaterStepStartsFromStoredDays() {
    steps = Set.of(Step.AGGREGATE);
    assertRefused(ALL, ErrorCode.MISSING_STEP_INPUT);

    job.load(List.of(OLD_DAY));
    assertThat(plan(ALL).plan().describe())
        .isEqualTo(Map.of(Step.AGGREGATE, List.of("2019-12-05", "2019-12", "2019")));
  }

  @Property(seed = "1", tries = 100)
  void executingTheDuePlanLeavesNothingDue(
      @ForAll @Size(min = 1, max = 40) Set<@IntRange(max = 400) Integer> loadedAges) {
    InMemoryJob random = new InMemoryJob();
    random.load(loadedAges.stream().map(YESTERDAY::minusDays).toList());
    JobPlanner planner =
        new JobPlanner(new PlanRequest(DUE, steps, YESTERDAY, 0, lossPolicy), random.toState());

    JobPlanner.Result result = planner.plan();
    assertThat(result.losses()).isEmpty();
    assertThat(result.plan().extract())
        .hasSize(Collections.max(loadedAges) + 1 - loadedAges.size());
    random.load(result.plan().extract());

    assertThat(planner.plan().plan().describe()).isEmpty();
    assertThat(planner.getProgress().isUpToDate()).isTrue();
  }

  private void loadUntilYesterday() {
    job.load(parseDays("2019-12-01..2020-01-01"));
  }

  private void assertRefused(Days days, ErrorCode expected) {
    assertThatThrownBy(() -> plan(days))
        .isInstanceOfSatisfying(
            FootfallException.class, failure -> assertThat(failure.code()).isEqualTo(expected));
  }

  private String describeExtract(Days days) {
    return Spans.describe(plan(days).plan().extract());
  }

  private JobPlanner.Result plan(Days days) {
    return createPlanner(days).plan();
  }

  private JobPlanner createPlanner(Days days) {
    return new JobPlanner(
        new PlanRequest(days, steps, YESTERDAY, lookbackDays, lossPolicy), job.toState());
  }

  private static Days select(LocalDate day) {
    return new Days.Between(day, day);
  }

  private static List<LocalDate> parseDays(String span) {
    return Spans.Span.parse(span).days();
  }
}
