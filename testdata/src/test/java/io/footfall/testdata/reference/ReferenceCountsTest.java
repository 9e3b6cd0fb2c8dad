package io.footfall.testdata.reference;

import static io.footfall.testdata.reference.Layout.MONTHLY;
import static io.footfall.testdata.reference.Layout.QUARTERLY;
import static io.footfall.testdata.reference.Unmatched.DROP;
import static io.footfall.testdata.reference.Unmatched.KEEP;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Visit;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReferenceCountsTest {
  private static final String MORNING = "2019-07-01 09:00:00";

  private final TestDatabase chat = SqlServer.shared().createDatabase();

  @Test
  void realTrafficGivesItsKnownResults() {
    Weblog.load(chat);

    assertThat(Weblog.expected().visits()).hasSize(17_882);
    assertThat(ReferenceCounts.of(chat, QUARTERLY, KEEP).differencesFrom(Weblog.expected()))
        .isEmpty();
  }

  @Test
  void dimensionValuesAreComparedByteForByte() {
    List<String> areas =
        Arrays.asList(
            null,
            "",
            "null",
            "\\N",
            "-1",
            "abc",
            "ABC",
            "abc ",
            "北京😀",
            "a\0b",
            "a\0c",
            "\t\n\1'\"\\");
    ChatTables.insert(
        chat,
        IntStream.range(0, areas.size())
            .mapToObj(i -> Visit.at(i + 1, MORNING).withArea(areas.get(i)))
            .toList());

    assertThat(ReferenceCounts.of(chat, QUARTERLY, KEEP).visits())
        .filteredOn(row -> row.get(9).equals("1") && row.get(10).equals("5"))
        .extracting(row -> row.get(3))
        .containsExactlyInAnyOrderElementsOf(areas);
  }

  @Test
  void onlyRowsWithAValidDayCount() {
    ChatTables.create(chat, YearMonth.of(2019, 7));
    ChatTables.insert(
        chat,
        YearMonth.of(2019, 8),
        List.of(
            Visit.at(1, "2019-07-31 00:00:00"),
            Visit.at(2, "2019-07-30 23:59:59.999"),
            Visit.at(3, "2019-08-31 23:59:59.500"),
            Visit.at(4, "2019-09-01 00:00:00"),
            Visit.at(5, "0000-00-00 00:00:00"),
            Visit.at(6, null)));

    assertThat(AcceptedVisits.read(chat)).extracting(Visit::id).containsExactly(1, 3);
  }

  @Test
  void monthlyLayoutOmitsDimensionValuesButKeepsThemInTotals() {
    Visit abroad = Visit.at(1, MORNING).withArea("美国").withMsgCount(1);
    List<Visit> visits =
        List.of(
            abroad,
            abroad.withSid("other").withoutText(),
            abroad.withCreateTime("0000-00-00 00:00:00"));

    assertThat(ReferenceCounts.of(visits, MONTHLY, DROP).consults())
        .filteredOn(row -> row.get(9).equals("4"))
        .map(row -> String.join(" ", row))
        .containsExactly(
            "1 1 1 -1 -1 -1 3 2019-Q3 5 4 2019 -1 -1", "1 1 1 -1 pc -1 3 2019-Q3 3 4 2019 -1 -1");
  }
}
