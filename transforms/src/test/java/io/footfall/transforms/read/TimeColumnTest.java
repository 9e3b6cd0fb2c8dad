package io.footfall.transforms.read;

import static io.footfall.transforms.sql.Expressions.column;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.testing.Databases;
import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeColumnTest {
  /** Four hours behind UTC in July. */
  private static final ZoneId ZONE = ZoneId.of("America/New_York");

  private static final LocalDate DAY = LocalDate.of(2019, 7, 1);

  private final TestDatabase account = SqlServer.shared().createDatabase();
  private final Database database = Databases.of(account);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DATE           | '2019-06-30'          | '2019-07-01'          | '2019-07-01'          | '2019-07-02'
          DATETIME       | '2019-06-30 23:59:59' | '2019-07-01 00:00:00' | '2019-07-01 23:59:59' | '2019-07-02 00:00:00'
          TIMESTAMP NULL | '2019-07-01 03:59:59' | '2019-07-01 04:00:00' | '2019-07-02 03:59:59' | '2019-07-02 04:00:00'
          INT            | 1561953599            | 1561953600            | 1562039999            | 1562040000
          BIGINT         | 1561953599999         | 1561953600000         | 1562039999999         | 1562040000000
          """)
  void dayIncludesItsStartAndExcludesItsEnd(
      String type, String before, String first, String last, String after) {
    TimeColumn time = createTable(type, before, first, last, after, "NULL");

    assertThat(selectIds(time.isOn(Set.of(DAY)))).containsExactly(2L, 3L);
    assertThat(selectIds(time.isOnOrInvalid(Set.of(DAY), LocalDate.of(1974, 1, 1))))
        .containsExactly(2L, 3L, 5L);
  }

  @Test
  void invalidDateIsOnNoDay() {
    TimeColumn time = createTable("DATETIME", "'2019-06-30'", "'2019-07-00'", "'2019-07-05'");

    assertThat(selectIds(time.isOn(Set.of(DAY.minusDays(1), DAY)))).containsExactly(1L);
    assertThat(selectIds(time.isOnOrInvalid(Set.of(DAY), LocalDate.of(1974, 1, 1))))
        .containsExactly(2L);
  }

  @Test
  void spanOfTimestampsIsInZone() {
    TimeColumn time =
        createTable(
            "TIMESTAMP NULL", "'2019-07-02 03:00:00'", "'2019-07-04 03:00:00'", "'2019-08-15'");

    Optional<Spans.Span> span =
        database.call(
            session -> time.findSpan(session, "t", DAY.datesUntil(DAY.plusMonths(1)).toList()));

    assertThat(span).contains(new Spans.Span(DAY, DAY.plusDays(2)));
  }

  private TimeColumn createTable(String type, String... times) {
    account.execute(
        "SET sql_mode = '', time_zone = '+00:00'",
        "CREATE TABLE t (id SERIAL, created " + type + ")",
        "INSERT INTO t (created) VALUES (" + String.join("), (", times) + ")");
    return new TimeColumn(
        database.call(session -> SqlTable.find(session, "t")).orElseThrow().column("created"),
        ZONE);
  }

  private List<Long> selectIds(Expression condition) {
    Select ids = Select.from("t").where(condition).select(column("id")).orderBy(column("id"));
    return database.call(session -> session.query(ids)).stream().map(row -> row.number(0)).toList();
  }
}
