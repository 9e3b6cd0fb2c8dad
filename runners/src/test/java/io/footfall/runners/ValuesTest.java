package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.traffic.SourceRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Values that break loaders. One run loads them all, a day for each kind. */
@Tag("slow")
class ValuesTest {
  private static final String SPECIAL_TEXT = "北京😀\t\r\n\001\0'\"\\";
  private static final String LONG_URL = "https://example.com/" + "u".repeat(59_980);
  private static final String SAME_START = "p".repeat(4_000);

  @AutoClose private static final FootfallFixture fixture = SharedMetastore.createFixture();
  private static Layers layers;
  private static Result summary;

  @BeforeAll
  static void load() {
    fixture.set("timezone", "America/New_York");
    fixture.insert(
        at(1, "2019-03-01 09:00:00").withSid("abc").withArea("abc"),
        at(2, "2019-03-01 09:00:00").withSid("ABC").withArea("ABC"),
        at(3, "2019-03-01 09:00:00").withSid("abc ").withArea("abc "),
        at(4, "2019-03-02 09:00:00").withArea(null).withSid(null),
        at(5, "2019-03-02 09:00:00").withArea("").withSid(""),
        at(6, "2019-03-02 09:00:00").withArea("null"),
        at(7, "2019-03-02 09:00:00").withArea("\\N"),
        at(8, "2019-03-02 09:00:00").withArea("-1"),
        at(9, "2019-03-03 09:00:00").withArea(SPECIAL_TEXT).withFromUrl(SPECIAL_TEXT),
        at(10, "2019-03-04 09:00:00").withFromUrl(LONG_URL),
        at(11, "2019-03-04 09:00:00").withFromUrl(SAME_START + "a"),
        at(12, "2019-03-04 09:00:00").withFromUrl(SAME_START + "b"),
        at(13, "2019-03-05 23:59:59.500"),
        at(14, "2019-03-06 09:00:00").withMsgCount(2),
        at(15, "2019-03-06 09:00:00").withMsgCount(null).withoutText(),
        at(16, "2019-03-10 02:30:00"));
    fixture
        .chat()
        .execute(
            "SET sql_mode = ''",
            "ALTER TABLE web_chat_ems_2019_03 MODIFY msg_count TINYINT(1), ADD extra INT FIRST",
            "UPDATE web_chat_ems_2019_03 SET end_time = '0000-00-00 00:00:00' WHERE id = 14");
    summary = fixture.runSuccessfully("visits --all --json");
    layers = fixture.readLayers();
  }

  @Test
  void allOfThemAreCountedAsTheReferenceCountsThem() {
    fixture.assertCountsMatchReference();
    assertThat(layers.counts()).isEqualTo(fixture.readResults());
  }

  @Test
  void valuesThatDifferInCaseOrTrailingSpaceAreDistinct() {
    assertThat(ofDay("2019-03-01", 5, "sid_total")).containsExactly("3");
    assertThat(ofDay("2019-03-01", 1, "area")).containsExactlyInAnyOrder("abc", "ABC", "abc ");
    assertThat(fixture.bi().query("SELECT DISTINCT area FROM visit_dws WHERE area = 'abc'"))
        .hasSize(1);
  }

  @Test
  void nullAndNullLikeStringsAreFiveDimensionValues() {
    assertThat(ofDay("2019-03-02", 1, "area"))
        .containsExactlyInAnyOrder(null, "", "null", "\\N", "-1");
  }

  @Test
  void aNullVisitorIsNotCountedAndAnEmptyOneIs() {
    assertThat(ofDay("2019-03-02", 5, "sid_total")).containsExactly("4");
  }

  @Test
  void emojiAndControlCharactersAreTheSameInEveryLayer() {
    assertThat(layers.chats().column("area")).contains(SPECIAL_TEXT);
    assertThat(layers.texts().column("from_url")).contains(SPECIAL_TEXT);
    assertThat(layers.details().select("area", "from_url"))
        .contains(List.of(SPECIAL_TEXT, SPECIAL_TEXT));
    assertThat(layers.visits().column("area")).contains(SPECIAL_TEXT);
    assertThat(ofDay("2019-03-03", 4, "from_url")).containsExactly(SPECIAL_TEXT);
  }

  @Test
  void longUrlsStayWholeAndDistinct() {
    assertThat(ofDay("2019-03-04", 4, "from_url"))
        .containsExactlyInAnyOrder(LONG_URL, SAME_START + "a", SAME_START + "b");
  }

  @Test
  void aFractionBeforeMidnightStaysInItsDayAndHour() {
    assertThat(layers.chats().select("id", "create_time", "starts_time"))
        .contains(List.of("13", "2019-03-05 23:59:59.500", "2019-03-05"));
    assertThat(layers.details().select("sid", "dayinfo", "hourinfo", "create_time"))
        .contains(List.of("visitor-13", "05", "23", epoch("2019-03-06T04:59:59Z")));
  }

  @Test
  void localTimeInADstGapKeepsItsHour() {
    assertThat(layers.details().select("sid", "dayinfo", "hourinfo"))
        .contains(List.of("visitor-16", "10", "02"));
  }

  @Test
  void aZeroDateInAnotherColumnBecomesNullAndIsCounted() {
    assertThat(layers.chats().select("id", "end_time")).contains(Arrays.asList("14", null));
    assertThat(summary.count("extract", "zeroDates")).isEqualTo(1);
  }

  @Test
  void aTinyintIsANumberAndANullMessageCountIsZeroFromDwdOn() {
    assertThat(layers.chats().select("id", "msg_count"))
        .contains(List.of("14", "2"), Arrays.asList("15", null));
    assertThat(layers.details().select("sid", "msg_count"))
        .contains(List.of("visitor-14", "2"), List.of("visitor-15", "0"));
  }

  @Test
  void aVisitWithoutATextRowHasNullsAndIsCountedAsUnmatched() {
    assertThat(layers.details().select("sid", "from_url", "history"))
        .contains(Arrays.asList("visitor-15", null, null));
    assertThat(summary.count("enrich", "unmatched")).isEqualTo(1);
  }

  @Test
  void odsHoldsTheSourcesColumnsAndIgnoresAnAddedOne() {
    assertThat(layers.chats().rows())
        .filteredOn(row -> "1".equals(row.get(0)))
        .singleElement()
        .satisfies(row ->
            assertThat(row.subList(2, 23))
                .isEqualTo(
                    SourceRows.chat(at(1, "2019-03-01 09:00:00").withSid("abc").withArea("abc"))
                        .subList(2, 23)));
    assertThat(layers.chats().columns()).hasSize(24).contains("user_match").doesNotContain("extra");
  }

  @Test
  void theZonesOfTheJvmAndTheServerAndTheLocaleChangeNothing() {
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    try (SqlServer server = SqlServer.mariaDb("--default-time-zone=-08:00")) {
      List<Layers> loads = new ArrayList<>();
      for (String place : List.of("en-US UTC", "tr-TR Pacific/Kiritimati", "ar-EG Africa/Cairo")) {
        try (FootfallFixture abroad =
            SharedMetastore.createFixture(loads.isEmpty() ? SqlServer.shared() : server)) {
          abroad.insert(at(1, "2019-07-01 00:00:00"), at(2, "2019-07-01 23:59:59"));
          abroad
              .chat()
              .execute("UPDATE web_chat_ems_2019_07 SET create_date_time = FROM_UNIXTIME(86400)");
          Locale.setDefault(Locale.forLanguageTag(place.substring(0, 5)));
          TimeZone.setDefault(TimeZone.getTimeZone(place.substring(6)));

          abroad.runSuccessfully("visits --all");

          abroad.assertCountsMatchReference();
          loads.add(abroad.readLayers());
        }
      }
      assertThat(loads).containsOnly(loads.get(0));
      assertThat(loads.get(0).chats().column("create_date_time"))
          .containsOnly("1970-01-02 08:00:00");
      assertThat(loads.get(0).details().column("create_time"))
          .containsExactly(epoch("2019-06-30T16:00:00Z"), epoch("2019-07-01T15:59:59Z"));
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }

  private static String epoch(String instant) {
    return Long.toString(Instant.parse(instant).getEpochSecond());
  }

  private static List<@Nullable String> ofDay(String day, int grouping, String column) {
    String query = "SELECT %s FROM visit_dws WHERE time_str = '%s' AND group_type = '%d'";
    return fixture.bi().query(query.formatted(column, day, grouping)).stream()
        .map(row -> row.get(0))
        .toList();
  }
}
