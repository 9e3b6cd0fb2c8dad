package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.COLUMN_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.TABLE_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.reference.ReferenceCounts;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.SourceRows;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import java.io.IOException;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows of the monthly tables belong to a day, and how the others are rejected. */
@Tag("slow")
class SourceTablesTest {
  private static final YearMonth JUNE = YearMonth.of(2019, 6);
  private static final YearMonth JULY = YearMonth.of(2019, 7);
  private static final YearMonth AUGUST = YearMonth.of(2019, 8);

  @AutoClose private final FootfallFixture fixture = SharedMetastore.createFixture();

  @ParameterizedTest
  @ValueSource(strings = {"extract,enrich", "extract enrich"})
  void anIdInTwoMonthsJoinsItsOwnMonthsTextEvenOnOneDay(String runs) {
    insert(
        JUNE,
        at(7, "2019-07-01 00:00:01").withSid("june").withFromUrl("/june"),
        at(8, "2019-07-01 00:00:02").withSid("no text").withoutText());
    insert(
        JULY,
        at(7, "2019-07-01 09:00:00").withSid("july").withFromUrl("/july"),
        at(8, "2019-07-01 09:00:00").withSid("other").withFromUrl("/other"));

    for (String steps : runs.split(" ", -1)) {
      fixture.runSuccessfully("visits --date 2019-07-01 --steps " + steps);
    }

    assertThat(fixture.readLayers().details().select("sid", "from_url"))
        .containsExactlyInAnyOrder(
            List.of("june", "/june"),
            List.of("july", "/july"),
            List.of("other", "/other"),
            Arrays.asList("no text", null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--all", "--date 2019-07-31"})
  void aVisitInTheNextMonthsTableIsCountedOnItsOwnDayOnce(String days) {
    insert(JULY, at(1, "2019-07-31 12:00:00"));
    insert(AUGUST, at(2, "2019-07-31 23:59:59"), at(3, "2019-08-01 00:00:00"));

    fixture.runSuccessfully("visits " + days);
    fixture.runSuccessfully("visits --date 2019-08-01");

    assertThat(fixture.readLayers().chats().select("id", "starts_time"))
        .containsExactly(
            List.of("1", "2019-07-31"), List.of("2", "2019-07-31"), List.of("3", "2019-08-01"));
    fixture.assertCountsMatchReference();
  }

  @Test
  void rowsWithoutAValidDayAreRejectedWithTheirReasons() throws IOException {
    insert(
        JULY,
        at(1, "2019-07-15 09:00:00"),
        at(2, null).withArea("lost\t\"area\""),
        at(3, "0000-00-00 00:00:00").withoutText(),
        at(4, "2019-06-29 23:59:59").withoutText(),
        at(5, "2019-08-01 00:00:00").withoutText(),
        at(6, "2019-07-00 09:00:00").withoutText(),
        at(7, "2019-07-16 09:00:00"));
    fixture.chat().execute("INSERT INTO web_chat_text_ems_2019_07 (id) VALUES (99)");

    Result result = fixture.runSuccessfully("visits --date 2019-07-15 --json");

    Layers.Table rejects = fixture.readLayers().rejects();
    assertThat(rejects.select("source", "position", "reason"))
        .map(row -> String.join(" ", row))
        .satisfiesExactly(
            row -> assertThat(row).contains("web_chat_ems_2019_07 id=2", "NULL"),
            row -> assertThat(row).contains("web_chat_ems_2019_07 id=3", "zero"),
            row -> assertThat(row).contains("web_chat_ems_2019_07 id=4", "more than a day"),
            row -> assertThat(row).contains("web_chat_ems_2019_07 id=5", "2019-08", "no table"),
            row -> assertThat(row).contains("web_chat_ems_2019_07 id=6", "zero"),
            row -> assertThat(row).contains("web_chat_text_ems_2019_07 id=2", "its chat row"),
            row -> assertThat(row).contains("web_chat_text_ems_2019_07 id=99", "no chat row"));
    JsonNode record = new ObjectMapper().readTree(rejects.column("record").get(0));
    assertThat(record.fieldNames()).toIterable().containsExactlyElementsOf(SourceRows.CHAT_COLUMNS);
    assertThat(record.get("area").asText()).isEqualTo("lost\t\"area\"");
    assertThat(result.count("extract", "rejected")).isEqualTo(7);
    assertThat(result.count("extract", "written")).isEqualTo(2);
    assertThat(result.count("extract", "read")).isEqualTo(9 + result.count("extract", "skipped"));
  }

  @Test
  void aRunRefreshesTheRejectsOfTheTablesItReadsAndNoOthers() {
    insert(JUNE, at(1, "2019-06-15 09:00:00"), at(2, null).withoutText());
    insert(JULY, at(1, "2019-07-15 09:00:00"), at(3, null).withoutText());
    fixture.runSuccessfully("visits --date 2019-06-15");
    fixture.runSuccessfully("visits --date 2019-07-15");
    fixture.chat().execute("UPDATE web_chat_ems_2019_07 SET create_time = '2019-07-15 10:00:00'");

    fixture.runSuccessfully("visits --date 2019-07-15");

    assertThat(fixture.readLayers().rejects().select("source", "position"))
        .containsExactly(List.of("web_chat_ems_2019_06", "id=2"));
    fixture.assertCountsMatchReference();
  }

  @Test
  void timestampColumnIsConvertedToTheConfiguredZone() {
    insert(JULY, at(1, "2019-07-15 09:00:00"), at(2, "2019-07-15 09:00:00"));
    fixture
        .chat()
        .execute(
            "SET time_zone = '+00:00'",
            "ALTER TABLE web_chat_ems_2019_07 MODIFY create_time TIMESTAMP NULL",
            "UPDATE web_chat_ems_2019_07 SET create_time = '2019-07-15 16:00:00' WHERE id = 2");

    fixture.runSuccessfully("visits --date 2019-07-16");

    assertThat(fixture.readLayers().chats().select("id", "create_time"))
        .containsExactly(List.of("2", "2019-07-16 00:00:00"));
  }

  @Test
  void sparseIdsAreAllReadByAUserWhoMayOnlyRead() {
    ChatTables.load(fixture.chat(), Traffic.of(3, JULY.atDay(1), JULY.atDay(2), 1_000));
    fixture.insert(at(2_000_000_000, "2019-07-02 09:00:00"), at(-5, "2019-07-02 09:00:00"));
    fixture.connect("chat", SqlServer.shared().createUser(fixture.chat(), "SELECT"));

    fixture.runSuccessfully("visits --all");

    assertThat(fixture.readLayers().chats().column("id")).hasSize(1_002).doesNotHaveDuplicates();
    fixture.assertCountsMatchReference();
  }

  @Test
  void rowsInsertedWhileTheRunReadsAreThereAtMostOnceAndTheLayersAgree() {
    Function<Integer, Visit> visit = id -> at(id, "2019-07-01 09:00:00").withoutText();
    fixture.insert(visit.apply(1));
    AtomicBoolean running = new AtomicBoolean(true);
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(() -> {
          for (int id = 2; running.get(); id++) {
            fixture.insert(visit.apply(id));
          }
        });

    Result result = fixture.run("visits --date 2019-07-01");
    running.set(false);
    writer.join();

    result.exits(0);
    Layers layers = fixture.readLayers();
    List<Visit> read =
        layers.chats().column("id").stream().map(Integer::valueOf).map(visit).toList();
    assertThat(read).doesNotHaveDuplicates().hasSameSizeAs(layers.details().rows());
    assertThat(fixture.readResults().differencesFrom(ReferenceCounts.of(read))).isEmpty();
  }

  @Test
  void anIdBeyondHivesIntIsRefusedAndNeverWrapped() {
    insert(JULY, at(1, "2019-07-01 09:00:00").withoutText());
    fixture
        .chat()
        .execute(
            "ALTER TABLE web_chat_ems_2019_07 MODIFY id INT UNSIGNED NOT NULL",
            "UPDATE web_chat_ems_2019_07 SET id = 4294967295");

    fixture.runAndAssertUnchanged("visits --all").failsWith(VALUE_DOES_NOT_FIT, "id", "4294967295");
  }

  @Test
  void anAbsentTableOrColumnIsRefusedByNameAndEarlierResultsStay() {
    fixture.insert(at(1, "2019-06-15 09:00:00"), at(1, "2019-07-15 09:00:00"));
    fixture.runSuccessfully("visits --date 2019-06-15");
    String july = "visits --date 2019-07-15";

    fixture.chat().execute("ALTER TABLE web_chat_ems_2019_07 DROP seo_source");
    fixture
        .runAndAssertUnchanged(july)
        .failsWith(COLUMN_NOT_FOUND, "web_chat_ems_2019_07", "seo_source");
    fixture.chat().execute("DROP TABLE web_chat_text_ems_2019_07");
    fixture.runAndAssertUnchanged(july).failsWith(TABLE_NOT_FOUND, "web_chat_text_ems_2019_07");
    fixture.chat().execute("DROP TABLE web_chat_ems_2019_07");
    fixture.runAndAssertUnchanged(july).failsWith(TABLE_NOT_FOUND, "web_chat_ems_2019_07");
  }

  private void insert(YearMonth table, Visit... visits) {
    ChatTables.insert(fixture.chat(), table, List.of(visits));
  }
}
