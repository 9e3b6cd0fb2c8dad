package io.footfall.pipeline.report;

import static io.footfall.transforms.sql.Expressions.choose;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.date;
import static io.footfall.transforms.sql.Expressions.text;
import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.settings.VisitsSettings;
import io.footfall.pipeline.visits.Layout;
import io.footfall.pipeline.visits.ResultRows;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.jdbc.Cursor;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the visits job's section. One pass over each table fills all of its rankings. */
record VisitReportQuery(ResultRows visits, ResultRows consultations) {
  private static final List<String> MEASURES =
      List.of("visitors", "sessions", "addresses", "consulting_visitors");
  private static final String AREA = "area";
  private static final String PAGE = "from_url";

  /** Legacy scripts format {@code time_str} in several ways, but agree on these columns. */
  private static final Expression PERIOD =
      joinValues(
          columns(
              List.of("time_type", "yearinfo", "quarterinfo", "monthinfo", "dayinfo", "hourinfo")));

  static Section read(VisitsSettings settings) {
    VisitReportQuery query =
        new VisitReportQuery(
            ResultRows.visits(Layout.of(settings)), ResultRows.consultations(Layout.of(settings)));
    return Section.read(
        new Section.Heading("visits", "Visits", MEASURES, List.of()),
        settings.target(),
        query.visits.table(),
        query::readSection);
  }

  private void readSection(Session session, Section section) throws SQLException {
    if (SqlTable.find(session, consultations.table()).isEmpty()) {
      throw ErrorCode.TABLE_NOT_FOUND.toException(
          "The %s table %s does not exist. To recreate it: footfall run",
          session.dialect().getName(), consultations.table());
    }
    readTotals(session, section, visits, 0, "sid_total", "sessionid_total", "ip_total");
    readTotals(session, section, consultations, 3, "sid_total");
    scanRankings(
        session,
        section,
        visits,
        List.of(AREA, "seo_source", "origin_channel", PAGE),
        (ranking, row) -> {
          long visitors = row.number(1);
          if (ranking.countCandidate(visitors)) {
            ranking.add(new Ranking.Entry(Collections.singletonList(row.text(2)), visitors, 0));
          }
        });
    scanRankings(
        session,
        section,
        consultations,
        List.of(AREA),
        (ranking, row) ->
            ranking.setMeasure(Collections.singletonList(row.text(2)), 1, row.number(1)));
  }

  private static void readTotals(
      Session session, Section section, ResultRows table, int firstIndex, String... measures)
      throws SQLException {
    Cursor.forEach(
        session,
        Select.from(table.table())
            .where(column("time_type").inTexts(List.of("1", "2", "3", "4", "5")))
            .where(table.isGroupedBy(table.table(), ResultRows.TOTAL))
            .select(PERIOD)
            .select(columns(List.of(measures))),
        row -> {
          Optional<Period> period = parsePeriod(requireNonNull(row.text(0)));
          for (int i = 0; period.isPresent() && i < measures.length; i++) {
            section.getTotals(period.get())[firstIndex + i] = row.number(i + 1);
          }
        });
  }

  /** Accepts a row with its visitors in column 1 and its dimension value in column 2. */
  private interface Ranker {
    void rank(Ranking ranking, Cursor row) throws SQLException;
  }

  private static void scanRankings(
      Session session, Section section, ResultRows table, List<String> dimensions, Ranker ranker)
      throws SQLException {
    Map<String, String> byCode = new TreeMap<>();
    dimensions.forEach(dimension -> byCode.put(table.codes().get(dimension), dimension));
    Map<String, Expression> valueByCode = new HashMap<>();
    byCode.forEach((code, dimension) -> valueByCode.put(code, column(dimension)));
    Expression groupCode = column(table.groupColumn());
    Map<String, Optional<Ranking>> rankings = new HashMap<>();
    Function<String, Optional<Ranking>> find =
        key -> {
          String[] parts = key.split("/", 2);
          String list = requireNonNull(byCode.get(parts[0]));
          return parsePeriod(parts[1])
              .map(period ->
                  list.equals(PAGE)
                      ? section.getRanking(period, list, Section.SHORT_LIST_LENGTH)
                      : section.getRanking(period, list));
        };
    Cursor.forEach(
        session,
        Select.from(table.table())
            .where(groupCode.inTexts(byCode.keySet()))
            .where(
                column("time_type")
                    .ne("1")
                    .or(column("time_str").ge(date(section.limitHourlyRankings()))))
            .select(
                joinValues(List.of(groupCode, PERIOD)),
                column("sid_total"),
                choose(groupCode, valueByCode)),
        row -> {
          Optional<Ranking> ranking = rankings.computeIfAbsent(requireNonNull(row.text(0)), find);
          if (ranking.isPresent()) {
            ranker.rank(ranking.get(), row);
          }
        });
  }

  /** One text column is cheaper to decode and to look up than several. */
  private static Expression joinValues(List<Expression> values) {
    return SqlFunction.CONCAT_WITH_SEPARATOR.apply(
        Stream.concat(Stream.of(text("/")), values.stream()).toList());
  }

  /** Parses a value of {@link #PERIOD}. Rows of other programs may have no valid period. */
  private static Optional<Period> parsePeriod(String key) {
    try {
      String[] fields = key.split("/", -1);
      Grain grain = ResultRows.GRAINS.get(Integer.parseInt(fields[0]) - 1);
      int month =
          switch (grain) {
            case YEAR -> 1;
            case QUARTER -> Integer.parseInt(fields[2]) * 3;
            default -> Integer.parseInt(fields[3]);
          };
      int day = grain.compareTo(Grain.DAY) <= 0 ? Integer.parseInt(fields[4]) : 1;
      int hour = grain == Grain.HOUR ? Integer.parseInt(fields[5]) : 0;
      LocalDateTime time = LocalDateTime.of(Integer.parseInt(fields[1]), month, day, hour, 0);
      return Optional.of(new Period(grain, grain.of(time.toLocalDate()).start() + hour));
    } catch (NumberFormatException | IndexOutOfBoundsException | DateTimeException e) {
      return Optional.empty();
    }
  }
}
