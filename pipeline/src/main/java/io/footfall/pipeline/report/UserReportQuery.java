package io.footfall.pipeline.report;

import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.text;
import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.settings.EventsSettings;
import io.footfall.transforms.export.Dimension;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Operator;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Reads the events job's section from the star schema. If a dimension has a value twice, the job
 * stores its measures under one id and zeros under the other, so the maximum is the correct value.
 */
record UserReportQuery(Session session, Section section) {
  private static final List<String> USERS = List.of("active_users", "new_install_users");
  private static final List<String> TOTALS =
      List.of("active_users", "new_install_users", "total_install_users");
  private static final List<String> DEPTHS =
      List.of("pv1", "pv2", "pv3", "pv4", "pv5_10", "pv10_30", "pv30_60", "pv60_plus");
  private static final Map<String, Grain> GRAINS =
      Map.of(
          "day",
          Grain.DAY,
          "week",
          Grain.SUNDAY_WEEK,
          "month",
          Grain.MONTH,
          "season",
          Grain.QUARTER,
          "year",
          Grain.YEAR);
  private static final String ALL = "all";
  private static final Expression PLATFORM = column("platform_name");

  static Section read(EventsSettings settings) {
    return Section.read(
        new Section.Heading(
            "users", "Users", List.of("active_users", "new_users", "total_users"), List.of()),
        settings.target(),
        "stats_user",
        (session, section) -> new UserReportQuery(session, section).readSection());
  }

  private void readSection() throws SQLException {
    Expression browser = column("browser_name");
    Expression allPlatforms = PLATFORM.eq(ALL);
    queryFacts(
        "stats_user",
        rows -> rows.where(allPlatforms),
        PLATFORM,
        TOTALS,
        (period, entry) ->
            System.arraycopy(entry.measures, 0, section.getTotals(period), 0, TOTALS.size()));
    queryFacts(
        "stats_user",
        rows -> rows.where(PLATFORM.ne(ALL)),
        PLATFORM,
        USERS,
        addToRanking("platform"));
    queryFacts(
        "stats_device_browser",
        rows ->
            joinDimension(rows, "browser")
                .where(allPlatforms.and(column("browser_version").eq(ALL)).and(browser.ne(ALL))),
        browser,
        USERS,
        addToRanking("browser"));
    queryFacts(
        "stats_view_depth",
        rows -> joinDimension(rows, "kpi").where(allPlatforms),
        Operator.LOWER.apply(column("kpi_name")),
        DEPTHS,
        addToRanking("depth"));
  }

  /** Skips the rows of zeros that a rerun leaves. */
  private BiConsumer<Period, Ranking.Entry> addToRanking(String name) {
    return (period, entry) -> {
      if (Arrays.stream(entry.measures).anyMatch(value -> value > 0)) {
        Ranking ranking = section.getRanking(period, name);
        if (ranking.countCandidate(entry.measures[0])) {
          ranking.add(entry);
        }
      }
    };
  }

  private void queryFacts(
      String facts,
      UnaryOperator<Select> filter,
      Expression name,
      List<String> measures,
      BiConsumer<Period, Ranking.Entry> consumer)
      throws SQLException {
    Optional<SqlTable> table = SqlTable.find(session, facts);
    if (table.isEmpty()) {
      return;
    }
    String dateId =
        table.get().columns().containsKey("data_dimension_id")
            ? "data_dimension_id"
            : "date_dimension_id";
    List<Expression> key =
        List.of(
            Operator.LOWER.apply(column("type")),
            SqlFunction.TO_DATE.apply(column("calendar")),
            name);
    Select rows =
        joinDimension(joinDimension(Select.from(facts), "date", dateId), "platform")
            .where(
                column("calendar")
                    .gt(text("1000-01-01"))
                    .and(column("type").inTexts(GRAINS.keySet())))
            .groupBy(key)
            .select(key)
            .select(columns(measures).stream().map(Expressions::max).toList());
    for (Session.Row row : session.query(filter.apply(rows))) {
      consumer.accept(
          requireNonNull(GRAINS.get(row.text(0).strip())).of(LocalDate.parse(row.text(1))),
          new Ranking.Entry(
              Collections.singletonList(row.values().get(2)),
              IntStream.range(0, measures.size()).mapToLong(i -> row.number(3 + i)).toArray()));
    }
  }

  private static Select joinDimension(Select rows, String dimension) {
    return joinDimension(rows, dimension, dimension + "_dimension_id");
  }

  private static Select joinDimension(Select rows, String dimension, String foreignKey) {
    String table = "dimension_" + dimension;
    return rows.join(Relation.table(table), column(table, Dimension.ID).eq(column(foreignKey)));
  }
}
