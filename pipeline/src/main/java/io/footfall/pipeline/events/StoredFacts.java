package io.footfall.pipeline.events;

import static io.footfall.transforms.sql.Expressions.anyRow;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.text;
import static java.util.stream.Collectors.toSet;

import io.footfall.transforms.export.Dimension;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The periods that the star schema already has, from any writer. They are read on first use. */
final class StoredFacts {
  private final Database target;
  private @Nullable List<StoredPeriod> periods;

  private record StoredPeriod(
      String firstDay, String type, boolean hasEarlierUsers, boolean hasUsers) {}

  StoredFacts(Database target) {
    this.target = target;
  }

  /** Whether {@code period} has active or new users. */
  boolean has(Period period) {
    return getPeriods(period.grain())
        .anyMatch(
            stored -> stored.hasUsers && stored.firstDay.equals(period.firstDay().toString()));
  }

  /** The days that have active or new users. */
  Set<LocalDate> days() {
    return getPeriods(Grain.DAY)
        .filter(StoredPeriod::hasUsers)
        .map(day -> LocalDate.parse(day.firstDay))
        .collect(toSet());
  }

  /** The first day, if its totals include users of earlier days that have no rows. */
  Optional<LocalDate> dayWithOpeningTotal() {
    return getPeriods(Grain.DAY)
        .findFirst()
        .filter(StoredPeriod::hasEarlierUsers)
        .map(day -> LocalDate.parse(day.firstDay));
  }

  private Stream<StoredPeriod> getPeriods(Grain grain) {
    if (periods == null) {
      periods = target.call(StoredFacts::readPeriods);
    }
    return periods.stream().filter(period -> period.type.equals(Star.typeOf(grain)));
  }

  private static List<StoredPeriod> readPeriods(Session session) throws SQLException {
    if (!SqlTable.names(session).containsAll(List.of(Star.BY_PLATFORM.name(), Star.DATES.name()))) {
      return List.of();
    }
    Expression total = column(Star.TOTAL.name());
    Expression newUsers = column(Star.NEW.name());
    Expression hasUsers = column(Star.ACTIVE.name()).gt(number(0)).or(newUsers.gt(number(0)));
    List<Expression> key = columns(List.of("calendar", "type"));
    Select query =
        Select.from(Star.BY_PLATFORM.name())
            .join(
                Relation.table(Star.DATES.name()),
                column(Star.DATES.name(), Dimension.ID).eq(column(Star.DATE_ID.name())))
            .where(column("calendar").gt(text("1000-01-01")).and(hasUsers.or(total.gt(number(0)))))
            .groupBy(key)
            .orderBy(key)
            .select(key)
            .select(anyRow(total.gt(newUsers)), anyRow(hasUsers));
    return session.query(query).stream()
        .map(
            row -> new StoredPeriod(row.text(0), row.text(1), row.number(2) > 0, row.number(3) > 0))
        .toList();
  }
}
