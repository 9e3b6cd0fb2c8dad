package io.footfall.runners;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * After any history of changes and failures, one nightly run produces the tables of a clean full
 * load.
 */
@net.jqwik.api.Tag("slow")
class HistoriesTest {
  private static final List<LocalDate> DAYS =
      LocalDate.of(2018, 12, 30).datesUntil(LocalDate.of(2019, 1, 3)).toList();
  private static final int NEVER = -1;

  enum Change {
    NONE,
    LATE_ROW,
    EDITED_ROW
  }

  /** A change to one source day, followed by a command that may fail. */
  record Event(Change change, LocalDate day, String command, int failingStep) {}

  @Property(
      tries = 6,
      seed = "20181231",
      shrinking = ShrinkingMode.OFF,
      edgeCases = EdgeCasesMode.NONE)
  void anyHistoryEndsWithTheTablesOfOneCleanLoad(@ForAll("histories") List<Event> events) {
    try (FootfallFixture fixture = SharedMetastore.createFixture();
        FootfallFixture clean = SharedMetastore.createFixture().connect("chat", fixture.chat())) {
      History history = new History(fixture, DAYS);
      for (Event event : events) {
        switch (event.change()) {
          case NONE -> {}
          case LATE_ROW -> history.addVisit(event.day());
          case EDITED_ROW -> history.editVisit(event.day());
        }
        history.attempt(
            event.command().replace("DAY", event.day().toString()), event.failingStep());
      }

      history.finish();

      clean.runSuccessfully("visits --all");
      assertThat(fixture.readLayers()).isEqualTo(clean.readLayers());
      assertThat(fixture.readTargetTables().keySet()).isEqualTo(clean.readTargetTables().keySet());
    }
  }

  @Provide
  Arbitrary<List<Event>> histories() {
    return Combinators.combine(
            Arbitraries.of(Change.class),
            Arbitraries.of(DAYS),
            Arbitraries.of(
                "visits --date DAY",
                "visits --date DAY --runner spark",
                "visits --from DAY --to 2019-01-02",
                "visits --date DAY --steps extract",
                "run"),
            Arbitraries.frequencyOf(
                Tuple.of(1, Arbitraries.just(NEVER)),
                Tuple.of(
                    3,
                    Arbitraries.integers()
                        .between(0, 50)
                        .withDistribution(RandomDistribution.uniform()))))
        .as(Event::new)
        .list()
        .ofSize(7);
  }

  @Test
  @Tag("slow")
  void failureAtEachCommitStepLeavesConsistentDataAndIsRecovered() {
    LocalDate day = DAYS.get(0);
    try (FootfallFixture fixture = SharedMetastore.createFixture()) {
      History history = new History(fixture, List.of(day));
      history.finish();

      int step = 0;
      for (boolean failed = true; failed; step++) {
        history.editVisit(day);
        failed = history.attempt("visits --date " + day, step);
        history.finish();
      }

      assertThat(step).as("steps tried").isGreaterThan(30);
    }
  }
}
