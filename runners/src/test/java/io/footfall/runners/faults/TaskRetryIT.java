package io.footfall.runners.faults;

import static io.footfall.runners.faults.MonthEndScenario.LOAD;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TaskRetryIT {
  @AutoClose private final MonthEndScenario scenario = new MonthEndScenario();
  @AutoClose private final Relay relay = scenario.relay();

  @Test
  void sparkTasksThatFailAfterWritingAreRetriedWithoutDuplicates() throws IOException {
    Path warehouse = scenario.fixture().warehouse();
    Relay.Breakpoint reading = relay.addBreakpoint(Relay.READING);
    Relay.Breakpoint staged = relay.addBreakpoint(Relay.STAGED);
    // Enough attempts for the test to remove the blocking file in time.
    Launcher launcher = scenario.launcher().javaOptions("-Dspark.master=local[2,1000]");

    try (Launch launch = launcher.start(LOAD)) {
      // A task writes ODS and then DWD, whose table directory a file now blocks.
      launch.await(reading::isReached);
      Path blockingFile = Files.createFile(warehouse.resolve("itcast_dwd.db"));
      reading.resume();
      launch.await(() -> launch.log().contains("Lost task"));
      try (Stream<Path> files = Files.walk(warehouse.resolve("itcast_ods.db"))) {
        assertThat(files.anyMatch(Files::isRegularFile)).as("the lost task wrote").isTrue();
      }
      Files.delete(blockingFile);

      launch.await(staged::isReached);
      staged.disconnect();

      launch.finish().exits(0);
      assertThat(launch.log())
          .containsPattern("Lost task .*(SQL|Communications)")
          .as("only tasks were repeated, and no whole pipeline")
          .doesNotContain("Trying again");
    }

    scenario.assertIsAsAfterOneCleanLoad();
  }
}
