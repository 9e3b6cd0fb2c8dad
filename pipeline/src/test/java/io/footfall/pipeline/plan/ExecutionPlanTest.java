package io.footfall.pipeline.plan;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ExecutionPlanTest {
  @Test
  void aBackfillIsPublishedMonthByMonthAndCountsEachYearOnce() {
    ExecutionPlan plan =
        loading(Stream.of("2019-09-30", "2019-11-30", "2020-01-01").map(LocalDate::parse).toList());

    assertThat(plan.splitIntoBatches())
        .map(batch -> batch.aggregate().toString())
        .containsExactly(
            "[2019-09-30, 2019-09, 2019-Q3]",
            "[2019-11-30, 2019-11, 2019-Q4, 2019]",
            "[2020-01-01, 2020-01, 2020-Q1, 2020]");
  }

  @Test
  void countingAloneGoesAYearAtATime() {
    ExecutionPlan plan = loading(List.of());
    plan.aggregate()
        .addAll(
            listPartitions(
                Stream.of("2019-01-01", "2019-12-31", "2020-01-01")
                    .map(LocalDate::parse)
                    .toList()));

    assertThat(plan.splitIntoBatches())
        .map(batch -> batch.aggregate().size())
        .containsExactly(7, 4);
  }

  @Test
  void aStaleYearNeedsNoMonthOfItsOwn() {
    ExecutionPlan plan = loading(List.of(LocalDate.of(2019, 7, 1)));
    plan.export().add(Grain.YEAR.of(LocalDate.of(2020, 1, 1)));

    assertThat(plan.splitIntoBatches())
        .hasSize(2)
        .last()
        .extracting(ExecutionPlan::describe)
        .isEqualTo(Map.of(Step.EXPORT, List.of("2020")));
  }

  @Test
  void anEmptyPlanHasNoBatches() {
    assertThat(loading(List.of()).splitIntoBatches()).isEmpty();
  }

  @Property(seed = "1", tries = 200)
  void allWorkIsDoneOnceAndNoPeriodIsCountedBeforeItsDaysAreLoaded(
      @ForAll @Size(max = 12) Set<@IntRange(max = 800) Integer> days) {
    ExecutionPlan plan = loading(days.stream().map(LocalDate.of(2019, 1, 1)::plusDays).toList());
    Set<LocalDate> waiting = new HashSet<>(plan.extract());
    List<Period> counted = new ArrayList<>();

    for (ExecutionPlan batch : plan.splitIntoBatches()) {
      batch.extract().forEach(day -> assertThat(waiting.remove(day)).isTrue());
      assertThat(batch.aggregate())
          .isEqualTo(batch.export())
          .allMatch(period -> Collections.disjoint(period.days(), waiting));
      assertThat(batch.enrich()).isEqualTo(batch.extract());
      counted.addAll(batch.aggregate());
    }

    assertThat(waiting).isEmpty();
    assertThat(counted).containsExactlyInAnyOrderElementsOf(plan.aggregate());
  }

  private static Set<Period> listPartitions(List<LocalDate> days) {
    return days.stream()
        .flatMap(day ->
            Stream.of(Grain.DAY, Grain.MONTH, Grain.QUARTER, Grain.YEAR)
                .map(grain -> grain.of(day)))
        .collect(toSet());
  }

  private static ExecutionPlan loading(List<LocalDate> days) {
    Set<Period> periods = listPartitions(days);
    return new ExecutionPlan(
        new TreeSet<>(days), new TreeSet<>(days), new TreeSet<>(periods), new TreeSet<>(periods));
  }
}
