package io.footfall.benchmarks;

import static io.footfall.benchmarks.Goal.atLeast;
import static io.footfall.benchmarks.Goal.atMost;

import io.footfall.benchmarks.Workspaces.Programs;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.Shape;
import io.footfall.testdata.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * The runs of each scenario, and their goals.
 *
 * @param visits the size of the year; the other sizes follow from it
 */
record Scenarios(
    Set<Scenario> chosen, long visits, boolean withPeers, Workspaces workspaces, Report report) {
  private static final long SEED = 1;
  private static final LocalDate JULY = LocalDate.of(2019, 7, 1);
  private static final Traffic MONTH = july(211_197);

  /** Small enough that a run measures only start-up. */
  private static final Traffic MINIMAL_VISIT_COUNT = Traffic.of(SEED, JULY, JULY, 100);

  void run() throws IOException, InterruptedException, SQLException {
    workspaces.at(MINIMAL_VISIT_COUNT).footfall().install();
    for (Scenario scenario : EnumSet.copyOf(chosen)) {
      switch (scenario) {
        case FULL -> full(workspaces.at(year(visits)));
        case REPORT -> dashboard(workspaces.at(year(visits)));
        case AGGREGATE -> aggregate(workspaces.at(year(visits)));
        case CUBE -> cube(workspaces.at(year(visits)));
        case NIGHT -> nightly(workspaces.at(year(visits)));
        case GROWTH -> growth(workspaces.at(year(visits)));
        case MONTH -> month(workspaces.at(MONTH));
        // Uses the month: the year's target has one more day than the full load's warehouse.
        case SMALL -> new StartupScenarios(workspaces.at(MONTH), report).run(withPeers);
        case DIRECT -> direct();
        case EVENTS -> events();
        case APPLOGS -> appLogs(workspaces.at(MINIMAL_VISIT_COUNT));
        case TABLES -> tables(workspaces.at(MINIMAL_VISIT_COUNT));
        case SHAPES -> shapes();
        case MEMORY -> memory();
        case INTERFACES -> interfaces(workspaces.at(MINIMAL_VISIT_COUNT));
      }
    }
  }

  private void full(Programs at) throws IOException, InterruptedException, SQLException {
    String name = "Full load, " + at.workspace().name();
    Timing load = at.footfall().load();
    report.time(name, "Footfall", load);
    if (withPeers) {
      Outcome footfallResult = new Outcome(load, at.footfall().exported());
      report.peer(name, "Spark SQL", at.peers().sparkLoad(), footfallResult, atLeast(4));
    }
  }

  private void dashboard(Programs at) throws IOException, InterruptedException {
    Footfall footfall = at.footfall();
    Timing load = footfall.load();
    Path file = at.workspace().directory().resolve("dashboard.html");
    Timing written =
        footfall.command("report", "--config", footfall.settings(), "--out", file).time();
    double megabytes = Files.size(file) / 1e6;
    String of =
        Report.format(
            "over the full load (%.1f s). The file has %.1f MB: %s",
            load.seconds(), megabytes, atMost(10).verdict(megabytes));
    report.ratio(
        "Dashboard, " + at.workspace().name(),
        "Footfall",
        written,
        written.over(load),
        of,
        atMost(0.1));
  }

  private void aggregate(Programs at) throws IOException, InterruptedException, SQLException {
    String name = "Aggregate, " + at.workspace().name();
    Footfall footfall = at.footfall();
    report.time(name, "Footfall", footfall.aggregate());
    if (withPeers) {
      Outcome footfallResult = new Outcome(footfall.aggregate(), footfall.stored());
      report.peer(
          name,
          "DuckDB",
          at.peers().duckDbAggregate(footfall.loaded()),
          footfallResult,
          atLeast(3));
      if (chosen.contains(Scenario.FULL)) {
        Outcome spark = at.peers().sparkAggregateInLoad();
        report.peer(
            name, "Spark SQL, two steps of its full load", spark, footfallResult, atLeast(15));
      } else {
        Outcome spark = at.peers().sparkAggregate(footfall.loaded());
        report.peer(name, "Spark SQL", spark, footfallResult, atLeast(15));
      }
    }
  }

  private void cube(Programs at) throws IOException, InterruptedException, SQLException {
    new CubeScenario(at.workspace(), at.footfall(), report).run();
  }

  private void nightly(Programs at) throws IOException, InterruptedException, SQLException {
    String name = "Last night, " + at.workspace().name();
    Timing nightly = at.footfall().nightly();
    report.time(name, "Footfall", nightly);
    if (withPeers) {
      Outcome footfallResult = new Outcome(nightly, at.footfall().exported());
      report.peer(name, "Spark SQL", at.peers().sparkNightly(), footfallResult, atLeast(8));
    }
    Programs tenth = workspaces.at(year(visits / 10));
    smaller("Last night", tenth.workspace(), tenth.footfall().nightly(), nightly, atMost(3));
  }

  private void growth(Programs at) throws IOException, InterruptedException {
    Footfall footfall = at.footfall();
    Programs tenth = workspaces.at(year(visits / 10));
    smaller("Full load", tenth.workspace(), tenth.footfall().load(), footfall.load(), atMost(11));
    smaller(
        "Aggregate",
        tenth.workspace(),
        tenth.footfall().aggregate(),
        footfall.aggregate(),
        atMost(11));

    // The aggregate step, because in a full load the database server would use the other core.
    Footfall minimal = workspaces.at(MINIMAL_VISIT_COUNT).footfall();
    Timing startOnOne = minimal.aggregation().onCores(1).time();
    Timing startOnTwo = minimal.aggregation().onCores(2).time();
    Timing one = footfall.aggregation().onCores(1).time();
    Timing two =
        Runtime.getRuntime().availableProcessors() == 2
            ? footfall.aggregate()
            : footfall.aggregation().onCores(2).time();
    report.ratio(
        "Aggregate, " + at.workspace().name(),
        "Footfall on one core",
        one,
        (one.seconds() - startOnOne.seconds()) / (two.seconds() - startOnTwo.seconds()),
        Report.format(
            "over two cores (%.1f s), less the time for 100 visits (%.1f s on one, %.1f s on two)",
            two.seconds(), startOnOne.seconds(), startOnTwo.seconds()),
        atLeast(1.7));
  }

  private void month(Programs at) throws IOException, InterruptedException, SQLException {
    full(at);
    String name = "Aggregate, " + at.workspace().name();
    Footfall footfall = at.footfall();
    report.time(name, "Footfall", footfall.aggregate());
    if (withPeers) {
      Outcome footfallResult = new Outcome(footfall.aggregate(), footfall.stored());
      report.peer(name, "Hive", at.peers().hiveAggregate(footfall.loaded()), footfallResult, null);
    }
  }

  private void direct() throws IOException, InterruptedException {
    Programs few = workspaces.at(july(visits / 50));
    Programs many = workspaces.at(july(visits / 50 * 4));
    Timing large = many.footfall().loadInMaven();
    report.time("`mvn exec`, " + many.workspace().name(), "Footfall", large);
    smaller("`mvn exec`", few.workspace(), few.footfall().loadInMaven(), large, atMost(4));
  }

  private void events() throws IOException, InterruptedException {
    Programs host = workspaces.at(MINIMAL_VISIT_COUNT);
    EventScenarios events =
        new EventScenarios(host.workspace(), host.footfall(), withPeers, report);
    events.fromLogs(visits);
    events.fromLogs(visits / 100);
    events.fromHBase((int) (visits / 100));
  }

  private void appLogs(Programs host) throws IOException, InterruptedException, SQLException {
    AppLogScenarios logs =
        new AppLogScenarios(host.workspace(), host.footfall(), withPeers, report);
    logs.run(visits / 2, 1);
    logs.run(visits / 10, 5000);
  }

  private void tables(Programs host) throws IOException, InterruptedException, SQLException {
    TestDatabase shop = host.workspace().source().server().createDatabase();
    TableScenarios tables =
        new TableScenarios(host.workspace(), host.footfall(), withPeers, report, shop);
    tables.importAndExport(visits);
    tables.sync(visits / 2);
  }

  private void shapes() throws IOException, InterruptedException, SQLException {
    for (Shape shape : Shape.values()) {
      Traffic traffic = year(visits / 10).withShape(shape);
      Programs at = workspaces.at(traffic);
      Footfall footfall = at.footfall();
      String of =
          at.workspace().name() + ", " + shape.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      report.time("Full load, " + of, "Footfall", footfall.load());
      report.time("Aggregate, " + of, "Footfall", footfall.aggregate());
      if (withPeers) {
        Outcome footfallResult = new Outcome(footfall.aggregate(), footfall.stored());
        Outcome duckDb = at.peers().duckDbAggregate(footfall.loaded());
        report.peer("Aggregate, " + of, "DuckDB", duckDb, footfallResult, null);
      }
      workspaces.close(traffic);
    }
  }

  private void memory() throws IOException, InterruptedException {
    Programs at = workspaces.at(year(visits * 5));
    report.time("Full load, " + at.workspace().name(), "Footfall", at.footfall().load());
    report.time("Last night, " + at.workspace().name(), "Footfall", at.footfall().nightly());
  }

  private void interfaces(Programs host) throws IOException, InterruptedException {
    new Interfaces(host.workspace(), host.footfall(), report).run(visits / 1000, visits / 10);
  }

  private void smaller(String job, Workspace workspace, Timing small, Timing large, Goal goal)
      throws IOException {
    String of = Report.format("the larger run (%.1f s) over this one", large.seconds());
    report.ratio(job + ", " + workspace.name(), "Footfall", small, large.over(small), of, goal);
  }

  private static Traffic year(long visits) {
    return Traffic.of(SEED, LocalDate.of(2019, 1, 1), LocalDate.of(2019, 12, 31), visits);
  }

  private static Traffic july(long visits) {
    return Traffic.of(SEED, JULY, JULY.withDayOfMonth(31), visits);
  }
}
