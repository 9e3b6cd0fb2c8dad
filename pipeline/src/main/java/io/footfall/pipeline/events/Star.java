package io.footfall.pipeline.events;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.export.Dimension;
import io.footfall.transforms.export.FactTable;
import io.footfall.transforms.hive.SmallTable;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The star schema in the target database. */
final class Star {
  static final Field ACTIVE = Field.integer("active_users", "Distinct users with an active event");
  static final Field NEW = Field.integer("new_install_users", "Distinct users with a first visit");
  static final Field TOTAL =
      Field.integer("total_install_users", "New users of all days up to here");
  static final List<Field> USERS = List.of(ACTIVE, NEW);
  static final List<Field> DEPTHS =
      Stream.of("pv1", "pv2", "pv3", "pv4", "pv5_10", "pv10_30", "pv30_60", "pv60_plus")
          .map(name -> Field.integer(name, "With this many page views; a range leaves its end out"))
          .toList();

  static final Field CREATED = Field.date("created", "The period's first day");
  static final Field KPI_NAME = Field.string("kpi_name", "What is measured");
  static final Field DATE_ID = Field.integer("date_dimension_id", "In dimension_date");
  static final Field PLATFORM_ID = Field.integer("platform_dimension_id", "In dimension_platform");
  static final Field BROWSER_ID = Field.integer("browser_dimension_id", "In dimension_browser");
  static final Field KPI_ID = Field.integer("kpi_dimension_id", "In dimension_kpi");

  /** The misspelled name in Hive's copy of the view depth, and in some existing target tables. */
  static final Field DATA_ID = Field.integer("data_dimension_id", DATE_ID.comment());

  static final String VIEW_DEPTH = "stats_view_depth";

  static final Dimension DATES =
      new Dimension(
          "dimension_date",
          "Days, weeks from Sunday, months, seasons and years",
          List.of(
              Field.integer("year", "Year"),
              Field.integer("season", "Quarter, or 0"),
              Field.integer("month", "Month, or 0"),
              Field.integer("week", "Week, where week 1 holds 1 January; or 0"),
              Field.integer("day", "Day of the month, or 0"),
              Field.date("calendar", "The period's first day"),
              Field.string("type", "day, week, month, season or year")),
          List.of("type", "calendar"));
  static final Dimension PLATFORMS =
      named("dimension_platform", "Platforms", Field.string("platform_name", "Or all"));
  static final Dimension BROWSERS =
      named(
          "dimension_browser",
          "Browsers",
          Field.string("browser_name", "Or unknown"),
          Field.string("browser_version", "Or all, or unknown"));
  static final Dimension KPIS = named("dimension_kpi", "Measures", KPI_NAME);

  static final FactTable BY_PLATFORM =
      new FactTable(
          "stats_user",
          "Users by platform",
          List.of(PLATFORM_ID, DATE_ID),
          List.of(ACTIVE, NEW, TOTAL),
          CREATED);
  static final FactTable BY_BROWSER =
      new FactTable(
          "stats_device_browser",
          "Users by platform and browser",
          List.of(PLATFORM_ID, DATE_ID, BROWSER_ID),
          List.of(ACTIVE, NEW, TOTAL),
          CREATED);

  /** Whose page views are counted. */
  enum Kpi {
    USER,
    SESSION;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    String label() {
      return "view_depth_of_" + key();
    }
  }

  private Star() {}

  private static Dimension named(String name, String comment, Field... fields) {
    return new Dimension(name, comment, List.of(fields), Field.names(List.of(fields)));
  }

  /** The view depth table, with the date column that {@code target} has. */
  static FactTable viewDepth(Database target) {
    boolean misspelled =
        target
            .call(session -> SqlTable.find(session, VIEW_DEPTH))
            .filter(table -> table.columns().containsKey(DATA_ID.name()))
            .isPresent();
    return new FactTable(
        VIEW_DEPTH,
        "Users and sessions by their page views",
        List.of(PLATFORM_ID, misspelled ? DATA_ID : DATE_ID, KPI_ID),
        DEPTHS,
        CREATED);
  }

  static SmallTable hiveCopy(String database) {
    Stream<Field> numbers =
        Stream.concat(Stream.of(PLATFORM_ID, DATA_ID, KPI_ID), DEPTHS.stream())
            .map(field -> Field.bigint(field.name(), field.comment()));
    return new SmallTable(
        database,
        VIEW_DEPTH,
        "A copy of the MySQL table",
        Stream.concat(numbers, Stream.of(Field.string(CREATED.name(), CREATED.comment())))
            .toList());
  }

  /**
   * A period's row of {@link #DATES}. A week's year, season and month are those of its last day.
   */
  static List<String> dateOf(Period period) {
    Grain grain = period.grain();
    LocalDate day = grain == Grain.SUNDAY_WEEK ? period.lastDay() : period.firstDay();
    return Stream.of(
            day.getYear(),
            grain.compareTo(Grain.QUARTER) <= 0 ? day.get(IsoFields.QUARTER_OF_YEAR) : 0,
            grain.compareTo(Grain.MONTH) <= 0 ? day.getMonthValue() : 0,
            grain.compareTo(Grain.SUNDAY_WEEK) <= 0
                ? day.get(WeekFields.SUNDAY_START.weekOfWeekBasedYear())
                : 0,
            grain == Grain.DAY ? day.getDayOfMonth() : 0,
            period.firstDay(),
            typeOf(grain))
        .map(String::valueOf)
        .toList();
  }

  static String typeOf(Grain grain) {
    return switch (grain) {
      case SUNDAY_WEEK -> "week";
      case QUARTER -> "season";
      default -> grain.name().toLowerCase(Locale.ROOT);
    };
  }
}
