package io.footfall.runners.faults;

import static io.footfall.runners.faults.MonthEndScenario.LOAD;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TwoRunsIT {
  @AutoClose private final MonthEndScenario scenario = new MonthEndScenario();
  @AutoClose private final Relay relay = scenario.relay();

  @Test
  void secondRunIsRefusedOrWaitsForTheLockWhileStatusResponds() throws IOException {
    Launcher launcher = scenario.launcher();
    Relay.Breakpoint replacing = relay.addBreakpoint(Relay.REPLACING);

    try (Launch first = launcher.start(LOAD)) {
      first.await(replacing::isReached);

      launcher.run(LOAD).exits(5, "Another run is writing", "--wait");
      JsonNode status = scenario.fixture().runSuccessfully("status --json").json();
      assertThat(status.at("/jobs/0/lastRun/status").asText()).isEqualTo("unfinished");
      scenario.assertIsConsistent();

      try (Launch second = launcher.start("visits --date 2019-07-01 --wait")) {
        second.await(() -> second.messages().contains("Waiting for another run"));
        replacing.resume();
        first.finish().exits(0);
        second.finish().exits(0);
      }
    }

    scenario.assertIsAsAfterOneCleanLoad();
  }
}
