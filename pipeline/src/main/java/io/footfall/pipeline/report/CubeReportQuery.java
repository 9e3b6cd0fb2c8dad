package io.footfall.pipeline.report;

import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.date;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.jdbc.Cursor;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a custom cube's section: its totals, and a ranking for each other grouping. */
record CubeReportQuery(CubeSettings cube, List<String> measures) {
  private static final Expression GRAIN = column("grain");
  private static final Expression PERIOD_START = column("period_start");
  private static final int FIRST_MEASURE = 2;

  /** Accepts a row with its measures from column {@link #FIRST_MEASURE} on, then its dimensions. */
  private interface RowConsumer {
    void accept(Period period, Cursor row) throws SQLException;
  }

  static Section read(CubeSettings cube) {
    List<String> measures =
        Stream.concat(cube.distinct().keySet().stream(), Stream.of("row_count")).toList();
    CubeReportQuery query = new CubeReportQuery(cube, measures);
    List<List<String>> groupings =
        cube.target().call(Retries.SHORT_BACKOFF, query::findExportedGroupings);
    return Section.read(
        new Section.Heading("cube", cube.name(), measures, groupings),
        cube.target(),
        cube.table(),
        query::readSection);
  }

  /**
   * A grouping that was added to the settings after the last run is omitted, not shown as zeros.
   */
  private List<List<String>> findExportedGroupings(Session session) throws SQLException {
    Optional<SqlTable> table = SqlTable.find(session, cube.table());
    if (table.isEmpty()) {
      return cube.by();
    }
    table
        .get()
        .require(
            Stream.concat(cube.dimensions().stream(), cube.distinct().keySet().stream()).toList());
    List<List<String>> groupings = new ArrayList<>();
    for (List<String> grouping : cube.by()) {
      if (session.hasRows(selectRows(grouping))) {
        groupings.add(grouping);
      }
    }
    return groupings;
  }

  private void readSection(Session session, Section section) throws SQLException {
    scanGrouping(
        session,
        List.of(),
        Expressions.TRUE,
        (period, row) ->
            System.arraycopy(readMeasures(row), 0, section.getTotals(period), 0, measures.size()));
    if (section.isEmpty()) {
      // Without totals, the periods come from another grouping.
      scanGrouping(
          session,
          cube.by().getFirst(),
          Expressions.TRUE,
          (period, _) -> section.getTotals(period));
    }
    Expression isRanked = GRAIN.ne("hour").or(PERIOD_START.ge(date(section.limitHourlyRankings())));
    for (List<String> grouping : cube.by()) {
      if (!grouping.isEmpty()) {
        String name = String.join(",", grouping);
        scanGrouping(
            session,
            grouping,
            isRanked,
            (period, row) -> rankRow(section.getRanking(period, name), grouping, row));
      }
    }
  }

  private Select selectRows(List<String> grouping) {
    return Select.from(cube.table()).where(column("grouped_by").eq(String.join(",", grouping)));
  }

  private void scanGrouping(
      Session session, List<String> grouping, Expression condition, RowConsumer consumer)
      throws SQLException {
    Map<String, Grain> grains =
        cube.grains().stream()
            .collect(toMap(grain -> grain.name().toLowerCase(Locale.ROOT), grain -> grain));
    Select query =
        selectRows(grouping)
            .where(GRAIN.inTexts(grains.keySet()).and(condition))
            .select(GRAIN, SqlFunction.EPOCH_HOURS.apply(PERIOD_START))
            .select(columns(measures))
            .select(columns(grouping));
    Cursor.forEach(
        session,
        query,
        row ->
            consumer.accept(
                new Period(requireNonNull(grains.get(row.text(0))), row.number(1)), row));
  }

  private void rankRow(Ranking ranking, List<String> grouping, Cursor row) throws SQLException {
    if (ranking.countCandidate(row.number(FIRST_MEASURE))) {
      List<@Nullable String> names = new ArrayList<>();
      for (int i = 0; i < grouping.size(); i++) {
        names.add(row.text(FIRST_MEASURE + measures.size() + i));
      }
      ranking.add(new Ranking.Entry(names, readMeasures(row)));
    }
  }

  private long[] readMeasures(Cursor row) throws SQLException {
    long[] values = new long[measures.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = row.number(FIRST_MEASURE + i);
    }
    return values;
  }
}
