package io.footfall.runners.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The launcher hides its archive's failures, which would otherwise show only as a slow start. */
class ClassArchiveIT {
  private static final String MAPPED = "io.footfall.runners.Footfall source: shared objects file";

  @AutoClose private final MonthEndScenario scenario = new MonthEndScenario();

  @Test
  void aJobLeavesAnArchiveThatLaterCommandsMap() throws IOException, InterruptedException {
    scenario.launcher().run(MonthEndScenario.LOAD).exits(0);

    Instant deadline = Instant.now().plus(Duration.ofMinutes(10));
    while (!mapsItsClasses()) {
      assertThat(Instant.now()).as("the wait for the archive").isBefore(deadline);
      Thread.sleep(Duration.ofSeconds(5));
    }
  }

  private boolean mapsItsClasses() throws IOException {
    return scenario
        .launcher()
        .javaOptions("-Xlog:class+load")
        .run("--version")
        .out()
        .contains(MAPPED);
  }
}
