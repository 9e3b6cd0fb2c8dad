package io.footfall.runners.faults;

import static io.footfall.runners.faults.MonthEndScenario.LOAD;

import io.footfall.runners.FootfallFixture;
import io.footfall.transforms.failure.CommitStep;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FullDiskIT {
  @AutoClose private final MonthEndScenario scenario = new MonthEndScenario();
  private final FootfallFixture fixture = scenario.fixture();

  @Test
  void aWarehouseThatFillsWhileTasksWriteIsReportedAndChangesNothing() throws IOException {
    try (SmallDisk disk = new SmallDisk(fixture.warehouse())) {
      fillWhileReading(disk);
    }
  }

  @Test
  void fullTemporaryDirectoryDuringShuffleIsReportedAndChangesNothing() throws IOException {
    try (SmallDisk disk = new SmallDisk(scenario.launcher().temporaryDirectory())) {
      fillWhileReading(disk);
    }
  }

  private void fillWhileReading(SmallDisk disk) throws IOException {
    try (Relay relay = scenario.relay()) {
      Relay.Breakpoint reading = relay.addBreakpoint(Relay.READING);
      try (Launch launch = scenario.launcher().start(LOAD)) {
        launch.await(reading::isReached);
        disk.fill();
        reading.resume();
        launch.finish().exits(4, disk.getExpectedError(), "then run again");
      }
      scenario.assertIsUnchanged();

      disk.free();
      scenario.loadCleanly();
    }
  }

  @Test
  void aDiskTooFullForANewMetastoreIsReportedAndLeavesNoBrokenOne() throws IOException {
    try (SmallDisk disk = new SmallDisk(fixture.warehouse())) {
      for (int kilobytes : List.of(0, 500, 2500)) {
        disk.fillAllBut(kilobytes << 10);
        fixture.run(LOAD).exits(4, disk.getExpectedError(), "then run again");
        scenario.assertIsConsistent();
        disk.free();
      }
      scenario.loadCleanly();
    }
  }

  @Test
  void fullDiskDuringCommitIsReportedAndLeavesConsistentData() throws IOException {
    try (SmallDisk disk = new SmallDisk(fixture.warehouse())) {
      fillBefore(CommitStep.ADD_PARTITIONS, "itcast_dwd", disk);
      scenario.loadCleanly();

      scenario.editSource();
      fillBefore(CommitStep.SET_PARTITION_LOCATIONS, "itcast_dwd", disk);
      fillBefore(CommitStep.MOVE_OLD_DIRECTORY, "itcast_dws", disk);
      scenario.loadCleanly();
    }
  }

  /** In this process, which can be stopped at an exact step. */
  private void fillBefore(CommitStep failingStep, String database, SmallDisk disk)
      throws IOException {
    AtomicBoolean filled = new AtomicBoolean();
    fixture
        .run(
            LOAD,
            (step, target) -> {
              if (step == failingStep && target.startsWith(database) && !filled.getAndSet(true)) {
                disk.fill();
              }
            })
        .exits(4, disk.getExpectedError(), "then run again");
    scenario.assertIsConsistent();
    disk.free();
  }
}
