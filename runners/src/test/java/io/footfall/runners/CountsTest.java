package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.ReferenceCounts;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.reference.Unmatched;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The counts equal {@code count(distinct)} in DuckDB, whatever the visits and the settings. */
@net.jqwik.api.Tag("slow")
class CountsTest {
  /** The edges of days, months, quarters and years, and a leap day. */
  private static final List<String> DAYS =
      List.of("2019-12-30", "2019-12-31", "2020-01-01", "2020-02-29", "2020-04-01");

  @Property(
      tries = 2,
      seed = "20190701",
      shrinking = ShrinkingMode.OFF,
      edgeCases = EdgeCasesMode.NONE)
  void countsEqualTheReferenceOnBothRunnersInBothLayoutsKeepingAndDropping(
      @ForAll("visits") List<Visit> visits) {
    for (String runner : List.of("direct", "spark")) {
      for (Layout layout : Layout.values()) {
        for (Unmatched unmatched : Unmatched.values()) {
          try (FootfallFixture fixture = SharedMetastore.createFixture()) {
            fixture.set("visits.layout", layout).set("visits.unmatched", unmatched);
            ChatTables.insert(fixture.chat(), visits);

            fixture.runSuccessfully("visits --from 2019-12-30 --to 2020-01-01 --runner " + runner);
            fixture.runSuccessfully("visits --date 2020-04-01 --runner " + runner);
            fixture.runSuccessfully("visits --date 2020-02-29 --runner " + runner);

            ResultTables expected = ReferenceCounts.of(visits, layout, unmatched);
            assertThat(fixture.readResults().differencesFrom(expected))
                .as("MySQL: %s, %s, %s", runner, layout, unmatched)
                .isEmpty();
            assertThat(fixture.readLayers().counts().differencesFrom(expected))
                .as("DWS: %s, %s, %s", runner, layout, unmatched)
                .isEmpty();
          }
        }
      }
    }
  }

  @Provide
  Arbitrary<List<Visit>> visits() {
    Arbitrary<String> time =
        Combinators.combine(
                Arbitraries.of(DAYS),
                Arbitraries.of("00:00:00", "00:59:59", "09:30:00", "23:00:00", "23:59:59.999"))
            .as((day, clock) -> day + " " + clock);
    Arbitrary<String> value = Arbitraries.strings().withChars("aA é北").ofMaxLength(3);
    Arbitrary<String> dimensionValue =
        Arbitraries.of("", " ", "-1", "null", "\\N", "中国 北京", "中国 北京 ", "美国", "pc", "PC")
            .injectNull(0.1);
    Arbitrary<Visit> visitor =
        Combinators.combine(time, value.injectNull(0.1), value, value.injectNull(0.1))
            .as((when, sid, session, ip) ->
                at(0, when).withSid(sid).withSessionId(session).withIp(ip));
    return Combinators.combine(
            visitor,
            dimensionValue.list().ofSize(4),
            Arbitraries.of(-1, 0, 1, 7).injectNull(0.1),
            Arbitraries.of(true, false))
        .as((visit, dimensionValues, messages, hasText) ->
            visit
                .withArea(dimensionValues.get(0))
                .withSeoSource(dimensionValues.get(1))
                .withChannel(dimensionValues.get(2))
                .withText(hasText ? new Visit.Text(dimensionValues.get(3), "") : null)
                .withMsgCount(messages))
        .list()
        .ofMinSize(100)
        .ofMaxSize(400)
        .map(
            all -> IntStream.range(0, all.size()).mapToObj(i -> all.get(i).withId(i + 1)).toList());
  }

  @Test
  @Tag("slow")
  void mySqlServesAsSourceAndTargetAsMariaDbDoes() {

    try (SqlServer server = SqlServer.mySql();
        FootfallFixture fixture = SharedMetastore.createFixture(server).setToday("2019-07-03")) {
      ChatTables.load(
          fixture.chat(), Traffic.of(1, LocalDate.of(2019, 6, 29), LocalDate.of(2019, 7, 2), 400));
      ChatTables.insert(
          fixture.chat(),
          YearMonth.of(2019, 7),
          List.of(
              at(1001, "2019-07-01 23:59:59.500").withArea("abc").withFromUrl("u".repeat(60_000)),
              at(1002, "2019-07-01 09:00:00").withArea("ABC").withSid("北京😀"),
              at(1003, "2019-06-30 23:59:59").withArea("abc "),
              at(1004, "0000-00-00 00:00:00")));
      fixture.set("lookbackDays", 4).runSuccessfully("check");

      fixture.runSuccessfully("run");
      fixture.chat().execute("UPDATE web_chat_ems_2019_07 SET msg_count = 3");
      fixture.runSuccessfully("run");

      fixture.assertCountsMatchReference();
      fixture.runSuccessfully("verify --all");
      assertThat(fixture.readLayers().rejects().column("position")).containsOnly("id=1004");

      fixture
          .bi()
          .execute("DELETE FROM consult_dws", "ALTER TABLE consult_dws MODIFY area VARCHAR(2)");
      Result refusal =
          fixture.runAndAssertUnchanged("run").failsWith(VALUE_DOES_NOT_FIT, "ALTER TABLE");
      fixture.bi().execute(refusal.err().substring(refusal.err().indexOf("ALTER TABLE")));
      fixture.runSuccessfully("visits --all --steps export");
      fixture.assertCountsMatchReference();
    }
  }
}
