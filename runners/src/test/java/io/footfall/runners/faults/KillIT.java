package io.footfall.runners.faults;

import static io.footfall.runners.faults.MonthEndScenario.LOAD;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Sends SIGKILL to real runs. {@code -Dfootfall.kills} says how many and {@code -Dfootfall.seed}
 * draws the moments. The test's output has a line for each, with where it landed.
 */
class KillIT {
  private static final int KILLS = Integer.getInteger("footfall.kills", 3);
  private static final long SEED = Long.getLong("footfall.seed", 1);

  /** What the killed run starts from. */
  private enum Start {
    EMPTY_WAREHOUSE,
    EDITED_SOURCE,
    LAST_KILL
  }

  /**
   * The commit and the metastore's creation are brief, so uniformly random kills would seldom hit
   * them.
   */
  private enum KillPhase {
    ANYWHERE,
    METASTORE,
    PUBLISH
  }

  private record Round(Start start, KillPhase killPhase) {}

  private static final List<Round> ROUNDS =
      List.of(
          new Round(Start.EMPTY_WAREHOUSE, KillPhase.METASTORE),
          new Round(Start.LAST_KILL, KillPhase.PUBLISH),
          new Round(Start.EDITED_SOURCE, KillPhase.PUBLISH),
          new Round(Start.LAST_KILL, KillPhase.ANYWHERE),
          new Round(Start.EDITED_SOURCE, KillPhase.PUBLISH),
          new Round(Start.LAST_KILL, KillPhase.PUBLISH),
          new Round(Start.EMPTY_WAREHOUSE, KillPhase.ANYWHERE),
          new Round(Start.EDITED_SOURCE, KillPhase.ANYWHERE),
          new Round(Start.EMPTY_WAREHOUSE, KillPhase.PUBLISH),
          new Round(Start.LAST_KILL, KillPhase.ANYWHERE));

  private final Random random = new Random(SEED);
  @AutoClose private MonthEndScenario scenario = new MonthEndScenario();
  private Duration wholeRun = Duration.ZERO;
  private int changesOfFirstLoad;
  private int changesOfRerun;
  private boolean firstLoad;

  @Test
  void killAtAnyMomentLeavesConsistentDataAndARerunEqualsACleanRun() throws IOException {
    measureBaselineRuns();
    for (int kill = 0; kill < KILLS; kill++) {
      Round round = ROUNDS.get(kill % ROUNDS.size());
      prepare(round.start);
      while (!killed(round, kill + 1)) {
        scenario.assertIsAsAfterOneCleanLoad();
        prepare(firstLoad ? Start.EMPTY_WAREHOUSE : Start.EDITED_SOURCE);
      }
      scenario.assertIsConsistent();
      scenario.fixture().runSuccessfully("status");
      if (kill + 1 == KILLS || ROUNDS.get((kill + 1) % ROUNDS.size()).start != Start.LAST_KILL) {
        scenario.loadCleanly();
        assertThat(
                scenario.fixture().runSuccessfully("partitions itcast_dwd.visit_consult_dwd").out())
            .hasLineCount(3)
            .doesNotContain("_footfall");
      }
    }
    System.out.printf("Survived %d kills of seed %d%n", KILLS, SEED);
  }

  private void measureBaselineRuns() throws IOException {
    AtomicInteger changes = new AtomicInteger();
    scenario.fixture().run(LOAD, (_, _) -> changes.incrementAndGet()).exits(0);
    changesOfFirstLoad = changes.get();
    scenario.editSource();
    try (Launch launch = scenario.launcher().start(LOAD)) {
      launch.finish().exits(0);
      wholeRun = launch.age();
      changesOfRerun = launch.commitStepCount();
    }
    scenario.assertIsAsAfterOneCleanLoad();
    System.out.printf("A whole run takes %d ms%n", wholeRun.toMillis());
  }

  private void prepare(Start start) {
    if (start == Start.EMPTY_WAREHOUSE) {
      scenario.close();
      scenario = new MonthEndScenario();
      firstLoad = true;
    } else if (start == Start.EDITED_SOURCE) {
      scenario.editSource();
      firstLoad = false;
    }
  }

  /** A run that exits before its kill time is not counted, and updates the expected duration. */
  private boolean killed(Round round, int number) throws IOException {
    try (Launch launch = scenario.launcher().start(LOAD)) {
      Duration window = waitForPhase(round.killPhase, launch);
      Duration moment = launch.age().plusNanos(random.nextLong(window.toNanos()));
      launch.waitUntil(() -> launch.age().compareTo(moment) >= 0);
      if (!launch.kill()) {
        launch.finish().exits(0);
        wholeRun = launch.age();
        return false;
      }
      System.out.printf(
          "Kill %d\t%s\tfrom %s\t%s\tat %d ms\t%s%n",
          number,
          firstLoad ? "first load" : "rerun",
          round.start,
          round.killPhase,
          moment.toMillis(),
          launch.activity());
      return true;
    }
  }

  /** Waits for the phase to start, and returns its approximate duration. */
  private Duration waitForPhase(KillPhase killPhase, Launch launch) throws IOException {
    FootfallFixture fixture = scenario.fixture();
    return switch (killPhase) {
      case ANYWHERE -> wholeRun;
      case METASTORE -> {
        launch.await(() -> Files.exists(fixture.warehouse().resolve("_footfall/lock")));
        yield wholeRun.dividedBy(4);
      }
      case PUBLISH -> {
        int change = 1 + random.nextInt(firstLoad ? changesOfFirstLoad : changesOfRerun);
        launch.waitUntil(() -> launch.commitStepCount() >= change);
        yield Duration.ofMillis(30);
      }
    };
  }
}
