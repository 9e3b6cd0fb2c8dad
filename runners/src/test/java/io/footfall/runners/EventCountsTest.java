package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.COLUMN_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.SERVICE_UNREACHABLE;
import static io.footfall.transforms.failure.ErrorCode.TABLE_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.events.HBaseServer;
import io.footfall.testdata.events.StarRows;
import io.footfall.testdata.events.TrackedEvent;
import io.footfall.testdata.server.SqlServer;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The star schema equals what DuckDB counts, whatever the history and the source. */
@net.jqwik.api.Tag("slow")
class EventCountsTest {
  /** The week of 29 December 2019 runs into 2020. */
  private static final LocalDate FIRST = LocalDate.of(2019, 12, 27);

  private static final EventTraffic TRAFFIC = new EventTraffic(1, FIRST, FIRST.plusDays(9), 150);

  @Property(seed = "1", tries = 4)
  void daysLoadedInAnyOrderWithGapsAndRerunsEqualOneFullLoad(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Map<LocalDate, List<TrackedEvent>> loaded = new HashMap<>();
    try (FootfallFixture fixture = SharedMetastore.createEventsFixture(SqlServer.shared())) {
      for (int step = 0; step < 5; step++) {
        // The last step goes back to the earliest day, which then has other events.
        LocalDate day =
            step == 4 ? Collections.min(loaded.keySet()) : FIRST.plusDays(random.nextInt(10));
        loaded.put(day, new EventTraffic(seed % 1000 + step / 4, FIRST, day, 120).on(day));
        EventTraffic.write(fixture.directory().resolve(day + ".log"), loaded.get(day));

        fixture.runSuccessfully(
            "events --date " + day + (random.nextBoolean() ? " --runner spark --" : ""));

        assertThat(StarRows.in(fixture.bi()))
            .isEqualTo(StarRows.of(loaded.values().stream().flatMap(List::stream).toList()));
      }
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"direct", "spark"})
  void hbaseAndShuffledLogsGiveTheSameTables(String runner) throws IOException {
    List<TrackedEvent> events = new ArrayList<>(TRAFFIC.toList());
    Collections.shuffle(events, new Random(1));
    HBaseServer hbase = HBaseServer.shared();
    hbase.create(runner, List.of(FIRST.plusDays(1), FIRST.plusDays(5), FIRST.plusDays(8)));
    hbase.put(runner, events);
    try (FootfallFixture logs = SharedMetastore.createEventsFixture(SqlServer.shared());
        FootfallFixture table = onHBase(hbase.quorum(), runner)) {
      EventTraffic.write(logs.directory().resolve("a.log"), events.subList(0, 700));
      EventTraffic.write(logs.directory().resolve("b.log.gz"), events.subList(700, events.size()));

      logs.runSuccessfully("events --all --runner " + runner + " --");
      table.runSuccessfully("events --date 2019-12-31 --runner " + runner + " --");
      assertThat(StarRows.in(table.bi()))
          .isEqualTo(StarRows.of(TRAFFIC.on(LocalDate.of(2019, 12, 31))));
      table.runSuccessfully("events --date 2019-12-27 --runner " + runner + " --");
      // The days around one that is done are two ranges of keys.
      table.setToday("2020-01-06").runSuccessfully("run --runner " + runner + " --");

      assertThat(StarRows.in(table.bi()))
          .isEqualTo(StarRows.in(logs.bi()))
          .isEqualTo(StarRows.of(events));
      assertThat(table.runSuccessfully("status").out()).contains("events: up to date");
    }
  }

  @Test
  @Tag("slow")
  void hbaseRowsWithoutAUsableTimeAreRejectedAndOtherEventsAreNotRead() throws IOException {
    HBaseServer hbase = HBaseServer.shared();
    TrackedEvent good = TrackedEvent.at("2019-07-01T09:00", "e_pv", "ann");
    hbase.create("odd", List.of(good.day()), 2);
    hbase.putRows(
        "odd",
        Map.of(
            good.rowKey(),
            good.cells(),
            good.time() + "_1",
            Map.of("en", "e_pv", "pl", "website", "u_ud", "bo"),
            good.time() + "_2",
            Map.of("en", "e_crt"),
            good.time() + "_3",
            Map.of("pl", "website"),
            "no time",
            Map.of("en", "e_l")));
    try (FootfallFixture fixture = onHBase(hbase.quorum(), "odd")) {
      FootfallFixture.Result result = fixture.runSuccessfully("events --all --json");

      assertThat(result.count("extract", "read")).isEqualTo(3);
      assertThat(
              fixture.runSuccessfully("show " + fixture.eventsDatabase() + ".rejected_rows").out())
          .contains("odd:" + good.time() + "_1\ts_time is not", "odd:no time\tthe row key");
      assertThat(StarRows.in(fixture.bi())).isEqualTo(StarRows.of(List.of(good)));
      fixture
          .set("events.hbase.family", "info")
          .run("events --all")
          .failsWith(COLUMN_NOT_FOUND, "family info");
      fixture
          .set("events.hbase.table", "absent")
          .run("events --all")
          .failsWith(TABLE_NOT_FOUND, "absent");
    }
  }

  @Test
  @Tag("slow")
  void aZooKeeperThatIsDownIsNamedAndNothingChanges() {
    String quorum = "127.0.0.1:" + SqlServer.findFreePort();
    try (FootfallFixture fixture = onHBase(quorum, "eventlog")) {
      fixture.run("events --date 2019-07-01").failsWith(SERVICE_UNREACHABLE, "ZooKeeper", quorum);

      assertThat(fixture.readTargetTables()).isEmpty();
    }
  }

  @Test
  @Tag("slow")
  void mySqlServesAsMariaDbDoesAndAllEventsCanBeActive() throws IOException {

    try (SqlServer server = SqlServer.mySql();
        FootfallFixture fixture =
            SharedMetastore.createEventsFixture(server).setToday("2020-01-06")) {
      TRAFFIC.writeLogs(fixture.directory());
      fixture.runSuccessfully("run");
      assertThat(StarRows.in(fixture.bi())).isEqualTo(StarRows.of(TRAFFIC.toList()));

      fixture.set("events.activeEvents", "all").runSuccessfully("run");

      assertThat(StarRows.in(fixture.bi())).isEqualTo(StarRows.of(TRAFFIC.toList(), "TRUE"));
    }
  }

  private static FootfallFixture onHBase(String quorum, String table) {
    return SharedMetastore.createEventsFixture(SqlServer.shared())
        .unset("events.logs")
        .set("events.hbase.quorum", quorum)
        .set("events.hbase.table", table);
  }
}
