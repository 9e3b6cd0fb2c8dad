package io.footfall.pipeline.visits;

import io.footfall.pipeline.settings.VisitsSettings;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The two shapes that existing warehouses have. They are data: no step asks which one it has. */
public enum Layout {
  QUARTERLY(true, "group_type", List.of("1", "2", "3"), "_", "visit_dws", "consult_dws"),
  MONTHLY(false, "groupType", List.of("1", "3", "5"), "-Q", "itcast_visit", "itcast_consult");

  /** Stands in a dimension that a row is not grouped by, and in time fields finer than its own. */
  static final String NONE = "-1";

  static final Field YEAR = Field.string("yearinfo", "Year");
  static final Field QUARTER = Field.string("quarterinfo", "Quarter, 1 to 4");
  static final Field MONTH = Field.string("monthinfo", "Month, 01 to 12");
  static final Field DAY = Field.string("dayinfo", "Day of the month, 01 to 31");
  static final Field HOUR = Field.string("hourinfo", "Hour, 00 to 23");
  static final Field TIME = Field.string("time_str", "The period as text");
  static final Field TIME_TYPE =
      Field.string("time_type", "1 hour, 2 day, 3 month, 4 quarter, 5 year");

  /** In the order of their {@code time_type}. */
  static final List<Grain> GRAINS =
      List.of(Grain.HOUR, Grain.DAY, Grain.MONTH, Grain.QUARTER, Grain.YEAR);

  private final boolean partitionsQuarters;
  private final String quarterMark;
  final String groupColumn;
  final String visitResults;
  final String consultResults;

  /** The codes of consultations by area, by channel and in total. */
  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  final List<String> consultCodes;

  Layout(
      boolean partitionsQuarters,
      String groupColumn,
      List<String> consultCodes,
      String quarterMark,
      String visitResults,
      String consultResults) {
    this.partitionsQuarters = partitionsQuarters;
    this.groupColumn = groupColumn;
    this.consultCodes = consultCodes;
    this.quarterMark = quarterMark;
    this.visitResults = visitResults;
    this.consultResults = consultResults;
  }

  public static Layout of(VisitsSettings settings) {
    return switch (settings.layout()) {
      case QUARTERLY -> QUARTERLY;
      case MONTHLY -> MONTHLY;
    };
  }

  /** For dimensions that omit values, the values that are retained. NULL never is. */
  Map<String, Predicate<String>> valueFilters() {
    return switch (this) {
      case QUARTERLY -> Map.of();
      case MONTHLY ->
          Map.of(
              "area",
              area -> area.contains("中国"),
              "seo_source",
              source -> !source.isEmpty(),
              "from_url",
              url -> !url.isEmpty());
    };
  }

  List<Field> partitionKeys() {
    return partitionsQuarters ? List.of(YEAR, QUARTER, MONTH, DAY) : List.of(YEAR, MONTH, DAY);
  }

  /** The time fields that are columns. */
  List<Field> timeColumns() {
    return partitionsQuarters ? List.of(HOUR) : List.of(HOUR, QUARTER);
  }

  /** The period whose partition holds a period's rows. */
  Period partitionOf(Period period) {
    return switch (period.grain()) {
      case HOUR -> Grain.DAY.of(period.firstDay());
      case QUARTER -> partitionsQuarters ? period : Grain.YEAR.of(period.firstDay());
      default -> period;
    };
  }

  /** The periods whose rows a partition holds. */
  List<Period> periodsIn(Period partition) {
    return Stream.concat(
            LongStream.range(0, Period.HOURS_A_DAY)
                .mapToObj(hour -> new Period(Grain.HOUR, partition.start() + hour)),
            partition.days().stream().flatMap(day -> GRAINS.stream().map(grain -> grain.of(day))))
        .filter(period -> partitionOf(period).equals(partition))
        .distinct()
        .toList();
  }

  List<String> partitionValues(Period period) {
    Period partition = partitionOf(period);
    return partitionKeys().stream().map(key -> value(key, partition)).toList();
  }

  /** What a period has in one of the time fields. */
  String value(Field field, Period period) {
    Grain grain = period.grain();
    LocalDate day = period.firstDay();
    return switch (field.name()) {
      case "yearinfo" -> Integer.toString(day.getYear());
      case "quarterinfo" -> grain.compareTo(Grain.QUARTER) > 0 ? NONE : "" + period.quarter();
      case "monthinfo" -> grain.compareTo(Grain.MONTH) > 0 ? NONE : twoDigits(day.getMonthValue());
      case "dayinfo" -> grain.compareTo(Grain.DAY) > 0 ? NONE : twoDigits(day.getDayOfMonth());
      case "hourinfo" -> grain != Grain.HOUR ? NONE : twoDigits(period.hourOfDay());
      case "time_str" -> period.toString().replace("-Q", quarterMark);
      case "time_type" -> timeType(grain);
      default -> throw new IllegalArgumentException(field.name());
    };
  }

  /** The day that a partition's values name, however they are spelled, if they name one. */
  Optional<LocalDate> dayOf(List<String> values) {
    try {
      int month = Integer.parseInt(values.get(partitionKeys().indexOf(MONTH)));
      int day = Integer.parseInt(values.get(partitionKeys().indexOf(DAY)));
      return Optional.of(LocalDate.of(Integer.parseInt(values.get(0)), month, day));
    } catch (NumberFormatException | DateTimeException e) {
      return Optional.empty();
    }
  }

  static String timeType(Grain grain) {
    return Integer.toString(GRAINS.indexOf(grain) + 1);
  }

  static String twoDigits(int number) {
    return (number < 10 ? "0" : "") + number;
  }
}
