package io.footfall.testdata.reference;

import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Visit;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the visits of all chat tables, except the rows that the job must reject. */
public final class AcceptedVisits {
  private static final Pattern CHAT_TABLE = Pattern.compile("web_chat_ems_(\\d{4})_(\\d{2})");
  private static final String JOINED =
      """
      SELECT c.id, CAST(create_time AS CHAR), sid, session_id, ip, area, seo_source,
        origin_channel, msg_count, t.id, from_url, history
      FROM %s c LEFT JOIN %s t ON t.id = c.id
      """;

  private AcceptedVisits() {}

  public static List<Visit> read(TestDatabase chat) {
    List<YearMonth> months =
        chat.query("SHOW TABLES").stream()
            .map(row -> CHAT_TABLE.matcher(Objects.requireNonNull(row.get(0))))
            .filter(Matcher::matches)
            .map(name -> YearMonth.parse(name.group(1) + "-" + name.group(2)))
            .toList();
    return months.stream()
        .flatMap(table ->
            chat
                .query(JOINED.formatted(ChatTables.chatTable(table), ChatTables.textTable(table)))
                .stream()
                .map(AcceptedVisits::visit)
                .filter(
                    visit -> visit.time().isPresent() && isAccepted(visit.day(), table, months)))
        .toList();
  }

  /** A row may be a day outside its table's month, but its own month must have a table. */
  private static boolean isAccepted(LocalDate day, YearMonth table, List<YearMonth> months) {
    return months.contains(YearMonth.from(day))
        && !day.isBefore(table.atDay(1).minusDays(1))
        && !day.isAfter(table.atEndOfMonth().plusDays(1));
  }

  private static Visit visit(List<@Nullable String> row) {
    String messages = row.get(8);
    return new Visit(
        // An id only joins, so it doesn't matter that a widened one is cut.
        (int) Long.parseLong(Objects.requireNonNull(row.get(0))),
        row.get(1),
        row.get(2),
        row.get(3),
        row.get(4),
        row.get(5),
        row.get(6),
        row.get(7),
        messages == null ? null : Integer.valueOf(messages),
        row.get(9) == null ? null : new Visit.Text(row.get(10), row.get(11)));
  }
}
