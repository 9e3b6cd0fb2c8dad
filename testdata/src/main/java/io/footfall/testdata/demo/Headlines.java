package io.footfall.testdata.demo;

import static java.util.stream.Collectors.joining;

import io.footfall.testdata.server.TestDatabase;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A month's main metrics, queried from the result tables as a BI tool would. */
record Headlines(TestDatabase bi, String month) {
  String text() {
    List<@Nullable String> totals =
        top("sid_total, sessionid_total, ip_total", "visit_dws", 5).get(0);
    long visitors = number(totals.get(0));
    long consulting = number(top("sid_total", "consult_dws", 3).get(0).get(0));
    return String.format(
        Locale.ROOT,
        """

        %s, from %s.visit_dws and consult_dws
        %,10d  visitors
        %,10d  sessions
        %,10d  addresses
        %,10d  visitors consulted (%.1f%%)

        Visitors of the top areas
        %s
        Visitors of the top channels
        %s\
        """,
        month,
        bi.name(),
        visitors,
        number(totals.get(1)),
        number(totals.get(2)),
        consulting,
        100.0 * consulting / visitors,
        ranking("area", 1),
        ranking("origin_channel", 3));
  }

  String users() {
    String rows =
        bi
            .query(
                """
                SELECT active_users, new_install_users, platform_name FROM stats_user
                JOIN dimension_date d ON d.id = date_dimension_id
                JOIN dimension_platform p ON p.id = platform_dimension_id
                WHERE type = 'month' AND calendar = '%s-01' ORDER BY active_users DESC\
                """
                    .formatted(month))
            .stream()
            .map(row ->
                String.format(
                    Locale.ROOT,
                    "%,10d%,10d  %s%n",
                    number(row.get(0)),
                    number(row.get(1)),
                    row.get(2)))
            .collect(joining());
    return "%n%s, from %s.stats_user%n%n    active       new  platform%n%s"
        .formatted(month, bi.name(), rows);
  }

  private String ranking(String dimension, int groupType) {
    return top("sid_total, " + dimension, "visit_dws", groupType).stream()
        .map(row -> String.format(Locale.ROOT, "%,10d  %s%n", number(row.get(0)), row.get(1)))
        .collect(joining());
  }

  private List<List<@Nullable String>> top(String columns, String table, int groupType) {
    return bi.query(
        "SELECT %s FROM %s WHERE time_type = '3' AND group_type = '%s' AND time_str = '%s' ORDER BY sid_total DESC LIMIT 5"
            .formatted(columns, table, groupType, month));
  }

  private static long number(@Nullable String text) {
    return Long.parseLong(Objects.requireNonNull(text));
  }
}
