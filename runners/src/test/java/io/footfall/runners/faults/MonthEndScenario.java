package io.footfall.runners.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture;
import io.footfall.runners.Layers;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fixture whose source holds the days around the end of June, with assertions on what readers may
 * see during an unfinished load. A load commits twice: June, then July with the quarters and year.
 */
final class MonthEndScenario implements AutoCloseable {
  static final String LOAD = "visits --from 2019-06-29 --to 2019-07-01";

  private static final Traffic TRAFFIC =
      Traffic.of(3, LocalDate.of(2019, 6, 29), LocalDate.of(2019, 7, 1), 300);
  private static final Layout LAYOUT = Layout.QUARTERLY;
  private static final Map<Boolean, Tables> CLEAN_LOADS = new HashMap<>();

  private final FootfallFixture fixture;
  private Tables before;
  private boolean edited;

  private record Tables(Layers layers, ResultTables results) {}

  MonthEndScenario() {
    this(SqlServer.shared());
  }

  MonthEndScenario(SqlServer server) {
    fixture = new FootfallFixture(server).setToday("2019-07-02");
    ChatTables.load(fixture.chat(), TRAFFIC);
    // A row to reject, so that every table has a partition.
    ChatTables.insert(fixture.chat(), YearMonth.of(2019, 7), List.of(Visit.at(9000, null)));
    before = read();
  }

  FootfallFixture fixture() {
    return fixture;
  }

  Launcher launcher() {
    return new Launcher(fixture);
  }

  /** Sends the run's connections through a relay. The test's own stay direct. */
  Relay relay() {
    Relay relay = new Relay(fixture.chat().port());
    fixture.connect("chat", relay.to(fixture.chat())).connect("bi", relay.to(fixture.bi()));
    return relay;
  }

  /** Changes rows of every day. A second edit changes them back. */
  void editSource() {
    for (YearMonth month : TRAFFIC.months()) {
      fixture
          .chat()
          .execute(
              "UPDATE "
                  + ChatTables.chatTable(month)
                  + " SET sid = REVERSE(sid), area = REVERSE(area) WHERE id % 2 = 0",
              "UPDATE "
                  + ChatTables.textTable(month)
                  + " SET from_url = REVERSE(from_url) WHERE id % 3 = 0");
    }
    edited = !edited;
  }

  /** Loads in this process, which is quicker than the launcher, and checks the result. */
  void loadCleanly() throws IOException {
    fixture.runSuccessfully(LOAD);
    assertIsAsAfterOneCleanLoad();
  }

  /** Each partition is as it was or will be, and MySQL is as one of the transactions leaves it. */
  void assertIsConsistent() {
    Tables now = read();
    Tables after = cleanLoad();
    for (int table = 0; table < now.layers.all().size(); table++) {
      var seen = now.layers.all().get(table).partitions();
      var old = before.layers.all().get(table).partitions();
      var fresh = after.layers.all().get(table).partitions();
      assertThat(seen.keySet()).containsAll(old.keySet());
      seen.forEach((name, rows) -> assertThat(rows).as(name).isIn(old.get(name), fresh.get(name)));
    }
    assertThat(now.results)
        .isIn(before.results, withJuneOf(after.results, before.results), after.results);
  }

  void assertIsUnchanged() {
    assertThat(read()).isEqualTo(before);
  }

  /** From here on, this is the state that an unfinished load is compared with. */
  void assertIsAsAfterOneCleanLoad() throws IOException {
    before = read();
    assertThat(before.results.differencesFrom(cleanLoad().results)).isEmpty();
    assertThat(before.layers).isEqualTo(cleanLoad().layers);
    assertThat(tablesOf(fixture.bi()))
        .containsExactlyInAnyOrder(LAYOUT.visitTable(), LAYOUT.consultTable(), "footfall_loads");
    assertNoStrayFiles();
  }

  /** Scripts that read by path find each partition's flag, and only replaced files are hidden. */
  private void assertNoStrayFiles() throws IOException {
    List<String> files;
    try (Stream<Path> tree = Files.walk(fixture.warehouse())) {
      files = tree.map(file -> fixture.warehouse().relativize(file).toString()).toList();
    }
    assertThat(files)
        .filteredOn(file -> file.contains("_footfall/"))
        .allMatch(file ->
            file.matches("_footfall/(lock|last-run-visits\\.json)")
                || file.matches(".+/_footfall/[^/]+(/(staged|replaced)-.*)?"));
    assertThat(files)
        .filteredOn(file -> file.endsWith("/_SUCCESS") && !file.contains("_footfall/"))
        .hasSize(before.layers.all().stream().mapToInt(table -> table.partitions().size()).sum());
  }

  private Tables cleanLoad() {
    return CLEAN_LOADS.computeIfAbsent(edited, MonthEndScenario::loadElsewhere);
  }

  /** The counts equal the reference, and the other layers equal those of a fault-free load. */
  private static Tables loadElsewhere(boolean edited) {
    try (MonthEndScenario clean = new MonthEndScenario()) {
      if (edited) {
        clean.editSource();
      }
      clean.fixture.runSuccessfully(LOAD);
      Tables tables =
          new Tables(clean.fixture.readLayers(), clean.fixture.computeExpectedResults());
      assertThat(tables.layers.counts().differencesFrom(tables.results)).isEmpty();
      assertThat(tables.layers.details().rows()).hasSize((int) TRAFFIC.visits());
      return tables;
    }
  }

  private Tables read() {
    List<String> existing = tablesOf(fixture.bi());
    BiFunction<String, List<String>, List<List<@Nullable String>>> rows =
        (table, columns) ->
            existing.contains(table)
                ? fixture.bi().query("SELECT " + String.join(", ", columns) + " FROM " + table)
                : List.of();
    return new Tables(
        fixture.readLayers(),
        new ResultTables(
            rows.apply(LAYOUT.visitTable(), LAYOUT.visitColumns()),
            rows.apply(LAYOUT.consultTable(), LAYOUT.consultColumns())));
  }

  private static List<String> tablesOf(TestDatabase database) {
    return database.query("SHOW FULL TABLES WHERE Table_type <> 'VIEW'").stream()
        .map(row -> row.get(0))
        .toList();
  }

  /** June is published together with the quarter that it ends. */
  private static ResultTables withJuneOf(ResultTables june, ResultTables rest) {
    return new ResultTables(
        withJuneOf(june.visits(), rest.visits(), LAYOUT.visitColumns().indexOf("quarterinfo")),
        withJuneOf(
            june.consults(), rest.consults(), LAYOUT.consultColumns().indexOf("quarterinfo")));
  }

  private static List<List<@Nullable String>> withJuneOf(
      List<List<@Nullable String>> june, List<List<@Nullable String>> rest, int quarter) {
    return Stream.concat(
            june.stream().filter(row -> "2".equals(row.get(quarter))),
            rest.stream().filter(row -> !"2".equals(row.get(quarter))))
        .toList();
  }

  @Override
  public void close() {
    fixture.close();
  }
}
