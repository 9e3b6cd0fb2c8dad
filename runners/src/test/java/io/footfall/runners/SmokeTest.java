package io.footfall.runners;

import io.footfall.runners.AllJobs.Job;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One end-to-end test of each job, small enough for {@code make test-fast}. */
class SmokeTest {
  private static final List<LocalDate> DAYS =
      List.of(LocalDate.of(2019, 7, 1), LocalDate.of(2019, 7, 2));

  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createFixture().setToday("2019-07-03");

  @ParameterizedTest
  @EnumSource
  void jobLoadsAnEmptyWarehouse(Job job) {
    AllJobs jobs = new AllJobs(fixture);
    DAYS.forEach(jobs::addInput);
    if (job == Job.HIVE_CUBE) {
      fixture.runSuccessfully("visits --all --steps extract,enrich");
    }

    fixture.runSuccessfully(job.command + " --all");

    jobs.assertResults(job, DAYS);
  }
}
