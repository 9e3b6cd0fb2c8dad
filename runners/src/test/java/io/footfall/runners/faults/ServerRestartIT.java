package io.footfall.runners.faults;

import static io.footfall.runners.faults.MonthEndScenario.LOAD;

import io.footfall.testdata.server.SqlServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class ServerRestartIT {
  @AutoClose private final SqlServer server = SqlServer.mariaDb();
  @AutoClose private final MonthEndScenario scenario = new MonthEndScenario(server);
  @AutoClose private final Relay relay = scenario.relay();

  @Test
  void runSurvivesServerCrashesWhileItReadsStagesReplacesAndCommits() throws IOException {
    scenario.loadCleanly();
    scenario.editSource();
    List<Relay.Breakpoint> breakpoints =
        List.of(Relay.READING, Relay.STAGED, Relay.REPLACING, Relay.REPLACED).stream()
            .map(relay::addBreakpoint)
            .toList();

    try (Launch launch = scenario.launcher().start(LOAD)) {
      for (Relay.Breakpoint stop : breakpoints) {
        launch.await(stop::isReached);
        server.kill();
        stop.disconnect();
        server.start();
        scenario.assertIsConsistent();
      }
      launch.finish().exits(0);
    }

    scenario.assertIsAsAfterOneCleanLoad();
  }

  @Test
  @EnabledIfSystemProperty(named = "footfall.slow", matches = "true")
  void aServerThatStaysDownIsNamedAndARerunEndsAsACleanRun() throws IOException {
    scenario.loadCleanly();
    scenario.editSource();
    Relay.Breakpoint staged = relay.addBreakpoint(Relay.STAGED);

    try (Launch launch = scenario.launcher().start(LOAD)) {
      launch.await(staged::isReached);
      server.kill();
      staged.disconnect();
      launch.finish().exits(4, "Can't reach database bi", "then run again");
    }

    server.start();
    scenario.assertIsUnchanged();
    scenario.loadCleanly();
  }
}
