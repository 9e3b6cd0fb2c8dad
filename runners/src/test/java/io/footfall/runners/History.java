package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.reference.ReferenceCounts;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Visit;
import io.footfall.transforms.failure.CommitStep;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies events on a fixture, and after each command checks what a reader sees. Every version of a
 * visit has a session of its own, so a row in any layer tells which version it came from.
 */
final class History {
  private static final String INJECTED_FAILURE = "died as planned";

  private final FootfallFixture fixture;
  private final Map<Integer, Visit> source = new TreeMap<>();
  private final Map<String, Visit> bySession = new HashMap<>();
  private final Map<LocalDate, List<List<Visit>>> versions = new TreeMap<>();
  private Layers layers;
  private ResultTables results = new ResultTables(List.of(), List.of());

  /** Inserts two visits per day, and sets the clock to the day after the last. */
  History(FootfallFixture fixture, List<LocalDate> days) {
    this.fixture = fixture.set("lookbackDays", 0).setToday(days.getLast().plusDays(1).toString());
    days.forEach(this::addVisit);
    days.forEach(this::addVisit);
    layers = fixture.readLayers();
  }

  void addVisit(LocalDate day) {
    store(source.size() + 1, day);
  }

  void editVisit(LocalDate day) {
    int id = visitsOf(day).get(0).id();
    YearMonth month = YearMonth.from(day);
    fixture
        .chat()
        .execute(
            "DELETE FROM " + ChatTables.chatTable(month) + " WHERE id = " + id,
            "DELETE FROM " + ChatTables.textTable(month) + " WHERE id = " + id);
    store(id, day);
  }

  /**
   * Runs a command that fails before the commit step with the given zero-based index. Returns
   * whether that step was reached.
   */
  boolean attempt(String line, int failingStep) {
    List<CommitStep> taken = new ArrayList<>();
    Result result =
        fixture.run(
            line,
            (step, _) -> {
              // Recovery comes before the first table, and its steps would shift the numbers.
              if (!taken.isEmpty() || step == CommitStep.PUBLISH_TABLE) {
                if (taken.size() == failingStep) {
                  throw new IllegalStateException(INJECTED_FAILURE + " before " + step);
                }
                taken.add(step);
              }
            });
    boolean failed = result.err().contains(INJECTED_FAILURE);
    result.exits(failed ? 1 : 0);
    assertAllIsConsistent(taken.contains(CommitStep.COMMIT_EXPORT), result);
    return failed;
  }

  /**
   * Finishes with one nightly run. Changes that a run cannot detect are first loaded explicitly:
   * the first day, and changes to a stored day that have not reached ODS.
   */
  void finish() {
    LocalDate first = versions.keySet().iterator().next();
    for (LocalDate day : versions.keySet()) {
      List<List<String>> ods = layers.chats().partitions().get("starts_time=" + day);
      if (ods == null ? day.equals(first) : !sessions(ods, 2).equals(sessions(visitsOf(day)))) {
        attempt("visits --date " + day, -1);
      }
    }
    attempt("run", -1);
    ResultTables expected = ReferenceCounts.of(source.values());
    assertThat(results.differencesFrom(expected)).isEmpty();
    assertThat(layers.counts().differencesFrom(expected)).isEmpty();
  }

  private void assertAllIsConsistent(boolean committed, Result result) {
    Layers before = layers;
    ResultTables resultsBefore = results;
    layers = fixture.readLayers();
    results =
        fixture.readTargetTables().containsKey("consult_dws") ? fixture.readResults() : results;

    for (int table = 0; table < layers.all().size(); table++) {
      assertThat(layers.all().get(table).partitions().keySet())
          .containsAll(before.all().get(table).partitions().keySet());
    }
    versions.forEach((day, known) -> assertIsOneRead(day, known, result));

    ResultTables counted =
        ReferenceCounts.of(
            layers.details().column("session_id").stream().map(bySession::get).toList());
    assertBeforeOrAfter(before.counts(), layers.counts(), counted, result);
    assertBeforeOrAfter(
        resultsBefore, results, committed ? layers.counts() : resultsBefore, result);
  }

  /** Each of a day's partitions holds the whole day as the source had it at some time. */
  private void assertIsOneRead(LocalDate day, List<List<Visit>> known, Result result) {
    String detail =
        day.format(
            DateTimeFormatter.ofPattern(
                "'yearinfo='u'/quarterinfo='Q'/monthinfo='MM'/dayinfo='dd", Locale.ROOT));
    Stream.of(
            sessions(layers.chats().partitions().get("starts_time=" + day), 2),
            sessions(layers.texts().partitions().get("start_time=" + day), 7),
            sessions(layers.details().partitions().get(detail), 0))
        .filter(Objects::nonNull)
        .forEach(stored ->
            assertThat(known.stream().map(History::sessions))
                .as("%s after %s", day, result)
                .contains(stored));
  }

  private static void assertBeforeOrAfter(
      ResultTables before, ResultTables now, ResultTables after, Result result) {
    List<Function<ResultTables, List<List<String>>>> tables =
        List.of(ResultTables::visits, ResultTables::consults);
    for (Function<ResultTables, List<List<String>>> table : tables) {
      Map<List<String>, List<List<String>>> old = byPartition(table.apply(before));
      Map<List<String>, List<List<String>>> seen = byPartition(table.apply(now));
      Map<List<String>, List<List<String>>> fresh = byPartition(table.apply(after));
      Stream.concat(old.keySet().stream(), seen.keySet().stream())
          .forEach(key ->
              assertThat(seen.get(key))
                  .as("%s after %s", key, result)
                  .isIn(old.get(key), fresh.get(key)));
    }
  }

  private static Map<List<String>, List<List<String>>> byPartition(List<List<String>> rows) {
    return rows.stream().collect(groupingBy(row -> row.subList(row.size() - 4, row.size())));
  }

  private void store(int id, LocalDate day) {
    int version = bySession.size();
    String session = "session-" + version;
    Visit visit =
        at(id, day + " 0" + version % 3 + ":00:00")
            .withSessionId(session)
            .withSid("visitor-" + version % 5)
            .withArea("area-" + version % 4)
            .withMsgCount(version % 3)
            .withText(new Visit.Text("/page-" + version % 2, session));
    fixture.insert(visit);
    source.put(id, visit);
    bySession.put(session, visit);
    versions.computeIfAbsent(day, none -> new ArrayList<>()).add(visitsOf(day));
  }

  private List<Visit> visitsOf(LocalDate day) {
    return source.values().stream().filter(visit -> visit.day().equals(day)).toList();
  }

  private static List<String> sessions(List<Visit> visits) {
    return visits.stream().map(Visit::sessionId).sorted().toList();
  }

  private static @Nullable List<String> sessions(@Nullable List<List<String>> rows, int column) {
    return rows == null ? null : rows.stream().map(row -> row.get(column)).sorted().toList();
  }
}
