package io.footfall.pipeline.cube;

import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.aggregate.DistinctCountLayout;
import io.footfall.transforms.aggregate.PeriodColumn;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.count.Cube;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The layout of a cube's result table. */
record CubeCounts(Cube cube, List<Field> inputFields) implements DistinctCountLayout {

  static final Field GRAIN = Field.string("grain", "hour, day, week, month, quarter or year");
  static final Field START =
      Field.string("period_start", "When the period starts, on the wall clock");

  private static final Field GROUPED_BY =
      Field.string("grouped_by", "The dimensions, with commas between; empty in a total");
  private static final Field ROWS = Field.bigint("row_count", "Rows of the source");

  static CubeCounts of(CubeSettings settings) {
    List<Cube.Grouping> groupings =
        settings.by().stream().map(by -> new Cube.Grouping(by, null)).toList();
    List<String> counted = List.copyOf(settings.distinct().keySet());
    return new CubeCounts(
        new Cube(CubeTables.HOUR.name(), settings.grains(), counted, groupings).withRowCount(),
        CubeTables.listDetailFields(settings));
  }

  static List<Field> listResultFields(CubeSettings settings) {
    List<Field> fields = new ArrayList<>(List.of(GRAIN, START, GROUPED_BY));
    settings
        .dimensions()
        .forEach(name -> fields.add(Field.string(name, "NULL where not grouped by")));
    settings
        .distinct()
        .forEach((name, column) -> fields.add(Field.bigint(name, "Distinct values of " + column)));
    fields.add(ROWS);
    return fields;
  }

  static String formatGrain(Period period) {
    return period.grain().name().toLowerCase(Locale.ROOT);
  }

  static String formatStart(Period period) {
    return new Period(Grain.HOUR, period.start()) + ":00:00";
  }

  @Override
  public Set<Grain> retiredGrains() {
    return Set.of(Grain.DAY, Grain.WEEK, Grain.MONTH, Grain.QUARTER, Grain.YEAR);
  }

  @Override
  public Block toCubeRows(Block detail, Set<LocalDate> hourlyDays) {
    return detail;
  }

  @Override
  public List<Block> toResultRows(Block allCounts, int[] rowIndexes) {
    Block counts = allCounts.select(rowIndexes);
    Block rows = counts.project(cube.dimensions());
    for (String name : cube.counted()) {
      rows = rows.with(name, counts.column(Cube.countOf(name)));
    }
    PeriodColumn periods = new PeriodColumn(counts);
    TextColumn groupingNames =
        TextColumn.of(
            cube.groupings().stream().map(by -> String.join(",", by.dimensions())).toList());
    return List.of(
        rows.with(ROWS.name(), counts.column(Cube.ROWS))
            .with(GRAIN.name(), periods.format(CubeCounts::formatGrain))
            .with(START.name(), periods.format(CubeCounts::formatStart))
            .with(
                GROUPED_BY.name(),
                groupingNames.select(
                    Arrays.stream(counts.numbers(Cube.GROUPING).values())
                        .mapToInt(Math::toIntExact)
                        .toArray())));
  }
}
