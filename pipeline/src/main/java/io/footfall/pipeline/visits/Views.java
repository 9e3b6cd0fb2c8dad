package io.footfall.pipeline.visits;

import static io.footfall.pipeline.visits.ResultRows.TOTAL;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.equalColumns;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.text;
import static java.util.Objects.requireNonNull;

import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.time.Grain;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Views of the result tables for BI tools, with the same column names and types in either layout.
 *
 * <p>Each is a union with one branch per grain and dimension. A filter on those prunes whole
 * branches, and the others use the tables' index, which a conditional expression would prevent.
 */
final class Views {
  private static final Map<String, String> DIMENSION_LABELS =
      Map.of(
          TOTAL,
          "total",
          "area",
          "area",
          "origin_channel",
          "channel",
          "seo_source",
          "search_source");

  /** The alias of the visit counts that every branch reads. */
  private static final String VISITS = "v";

  private static final Expression VISITORS = column(VISITS, "sid_total");
  private static final Expression TIME = column(VISITS, "time_str");

  private final ResultRows visits;
  private final ResultRows consultations;

  /** Adds a view's own joins and columns to {@code rows}. */
  private interface Branch {
    Select extend(Select rows, Grain grain, String dimension);
  }

  Views(Layout layout) {
    visits = ResultRows.visits(layout);
    consultations = ResultRows.consultations(layout);
  }

  /**
   * Replaces the views. The committed export is valid without them, so a failure is only reported.
   */
  void keep(Database target, Consumer<String> messages) {
    try {
      target.call(
          Retries.SHORT_BACKOFF,
          session -> {
            replaceView(
                session,
                "footfall_consultation_rate",
                this::addRate,
                TOTAL,
                "area",
                "origin_channel");
            replaceView(
                session, "footfall_shares", this::addShare, "area", "origin_channel", "seo_source");
            replaceView(
                session,
                "footfall_top_pages",
                (rows, _, page) -> addTraffic(rows.select(column(VISITS, page).as("page"))),
                "from_url");
            replaceView(session, "footfall_traffic", (rows, _, _) -> addTraffic(rows), TOTAL);
            return true;
          });
    } catch (FootfallException e) {
      messages.accept(
          "The counts are exported, but the views for BI tools are missing or outdated. "
              + e.getMessage());
    }
  }

  private void replaceView(Session session, String name, Branch branch, String... dimensions)
      throws SQLException {
    List<Select> branches = new ArrayList<>();
    for (Grain grain : Layout.GRAINS) {
      for (String dimension : dimensions) {
        Select rows =
            Select.from(Relation.table(visits.table(), VISITS))
                .where(visits.matches(VISITS, grain, dimension))
                .select(
                    text(grain.name().toLowerCase(Locale.ROOT)).as("grain"),
                    getPeriodStart(grain).as("period_start"));
        branches.add(branch.extend(rows, grain, dimension));
      }
    }
    session.dialect().getSchemaEditor().replaceView(session, name, branches);
  }

  private static Select addTraffic(Select rows) {
    return rows.select(
        VISITORS.as("visitors"),
        column(VISITS, "sessionid_total").as("sessions"),
        column(VISITS, "ip_total").as("addresses"));
  }

  private Select addShare(Select rows, Grain grain, String dimension) {
    Expression total = column("t", "sid_total");
    return addDimension(rows, dimension)
        .join(
            Relation.table(visits.table(), "t"),
            visits.matches("t", grain, TOTAL).and(column("t", "time_str").eq(TIME)))
        .select(total.as("all_visitors"), SqlFunction.RATIO.apply(VISITORS, total).as("share"));
  }

  private Select addRate(Select rows, Grain grain, String dimension) {
    Select joined =
        joinConsultations(rows, "c", grain, dimension, column("c", "time_str").eq(TIME));
    Expression count = column("c", "sid_total");
    if (grain == Grain.HOUR) {
      // Legacy scripts omit the hour from a consultation's time_str.
      Expression sameDay = column("o", "time_str").eq(SqlFunction.PREFIX.apply(TIME, number(10)));
      joined =
          joinConsultations(
              joined,
              "o",
              grain,
              dimension,
              sameDay.and(equalColumns("o", VISITS, List.of("hourinfo"))));
      count = count.orElse(column("o", "sid_total"));
    }
    count = count.orElse(number(0));
    return addDimension(joined, dimension)
        .select(
            count.as("consulting_visitors"),
            SqlFunction.RATIO.apply(count, VISITORS).as("consultation_rate"));
  }

  private Select joinConsultations(
      Select rows, String alias, Grain grain, String dimension, Expression samePeriod) {
    Expression sameValue =
        dimension.equals(TOTAL)
            ? Expressions.TRUE
            : SqlFunction.IS_IDENTICAL.apply(column(alias, dimension), column(VISITS, dimension));
    return rows.leftJoin(
        Relation.table(consultations.table(), alias),
        consultations.matches(alias, grain, dimension).and(samePeriod).and(sameValue));
  }

  private static Select addDimension(Select rows, String dimension) {
    Expression value = dimension.equals(TOTAL) ? Expressions.NULL : column(VISITS, dimension);
    return rows.select(
        text(requireNonNull(DIMENSION_LABELS.get(dimension))).as("dimension"),
        value.as("name"),
        VISITORS.as("visitors"));
  }

  private static Expression getPeriodStart(Grain grain) {
    Expression month =
        switch (grain) {
          case YEAR -> text("01");
          case QUARTER -> column(VISITS, "quarterinfo").times(number(3)).plus(number(-2));
          default -> column(VISITS, "monthinfo");
        };
    Expression day = grain.compareTo(Grain.DAY) <= 0 ? column(VISITS, "dayinfo") : text("01");
    Expression hour = grain == Grain.HOUR ? column(VISITS, "hourinfo") : text("00");
    return SqlFunction.TO_DATETIME.apply(
        SqlFunction.CONCAT.apply(
            column(VISITS, "yearinfo"),
            text("-"),
            month,
            text("-"),
            day,
            text(" "),
            hour,
            text(":00:00")));
  }
}
