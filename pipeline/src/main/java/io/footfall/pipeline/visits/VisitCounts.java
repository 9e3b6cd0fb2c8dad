package io.footfall.pipeline.visits;

import io.footfall.transforms.aggregate.DistinctCountLayout;
import io.footfall.transforms.aggregate.PeriodColumn;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.count.Cube;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Maps DWD rows to the cube of all groupings, and its counts to the rows of the DWS {@code tables}.
 */
record VisitCounts(Layout layout, List<CountTable> tables) implements DistinctCountLayout {
  private static final String HOUR = "$hour";
  private static final Pattern HOUR_OF_DAY = Pattern.compile("[01]?[0-9]|2[0-3]");

  @Override
  public Cube cube() {
    return new Cube(
        HOUR,
        grains(),
        Field.names(Columns.COUNTED),
        tables.stream().flatMap(table -> table.groupings().values().stream()).toList());
  }

  @Override
  public Set<Grain> grains() {
    return Set.copyOf(Layout.GRAINS);
  }

  @Override
  public List<Field> inputFields() {
    List<Field> others =
        List.of(
            Columns.AREA,
            Columns.SEO_SOURCE,
            Columns.CHANNEL,
            Columns.PAGE,
            Columns.MESSAGES,
            Layout.HOUR);
    return Columns.concat(Columns.COUNTED, others, layout.partitionKeys());
  }

  @Override
  public Period partitionOf(Period period) {
    return layout.partitionOf(period);
  }

  @Override
  public List<String> partitionValues(Period partition) {
    return layout.partitionValues(partition);
  }

  @Override
  public Optional<LocalDate> dayOf(List<String> values) {
    return layout.dayOf(values);
  }

  /** Adds each row's hour, from its partition and its {@code hourinfo}. */
  @Override
  public Block toCubeRows(Block visits, Set<LocalDate> hourlyDays) {
    long[] hours = new long[visits.size()];
    Block partitions = visits.project(Field.names(layout.partitionKeys()));
    TextColumn hourOfDay = visits.text(Layout.HOUR.name());
    Groups.by(partitions, partitions.names())
        .forEach((rows, _) -> {
          LocalDate day =
              dayOf(partitions.row(rows[0]).stream().map(String::valueOf).toList()).orElseThrow();
          boolean isHourly = hourlyDays.contains(day);
          long[] hourByCode = new long[hourOfDay.dictionary().size() + 1];
          Arrays.fill(hourByCode, Long.MIN_VALUE);
          for (int row : rows) {
            int code = hourOfDay.codes()[row] + 1;
            if (hourByCode[code] == Long.MIN_VALUE) {
              hourByCode[code] =
                  Period.hourOf(day)
                      + (isHourly ? parseHour(String.valueOf(hourOfDay.value(row)), day) : 0);
            }
            hours[row] = hourByCode[code];
          }
        });
    return visits.with(HOUR, NumberColumn.of(hours));
  }

  private static int parseHour(String hour, LocalDate day) {
    if (!HOUR_OF_DAY.matcher(hour).matches()) {
      throw FootfallException.refused(
          "DWD has the hourinfo %s on %s, which is not an hour. Load that day from the source again.",
          hour, day);
    }
    return Integer.parseInt(hour);
  }

  @Override
  public List<Block> toResultRows(Block counts, int[] rowIndexes) {
    List<Block> results = new ArrayList<>();
    int firstGrouping = 0;
    for (CountTable table : tables) {
      results.add(formatRows(table, selectRows(table, firstGrouping, counts, rowIndexes)));
      firstGrouping += table.groupings().size();
    }
    return results;
  }

  /** The counts of {@code table}, with its groupings numbered from 0. */
  private Block selectRows(CountTable table, int first, Block counts, int[] rowIndexes) {
    List<IntPredicate> retained =
        table.groupings().values().stream()
            .map(grouping -> findRetainedRows(grouping, counts))
            .toList();
    long[] groupings = counts.numbers(Cube.GROUPING).values();
    IntPredicate isOwn = row -> groupings[row] >= first && groupings[row] < first + retained.size();
    IntPredicate isRetained = row -> retained.get((int) groupings[row] - first).test(row);
    Block own = counts.select(Arrays.stream(rowIndexes).filter(isOwn.and(isRetained)).toArray());
    return own.with(Cube.GROUPING, own.numbers(Cube.GROUPING).map(grouping -> grouping - first));
  }

  private IntPredicate findRetainedRows(Cube.Grouping grouping, Block counts) {
    for (String dimension : grouping.dimensions()) {
      Predicate<String> filter = layout.valueFilters().get(dimension);
      if (filter != null) {
        return counts.text(dimension).matches(filter);
      }
    }
    return _ -> true;
  }

  private Block formatRows(CountTable table, Block counts) {
    int[] groupings =
        Arrays.stream(counts.numbers(Cube.GROUPING).values()).mapToInt(Math::toIntExact).toArray();
    Block rows =
        Block.ofSize(counts.size())
            .with(
                layout.groupColumn,
                TextColumn.of(List.copyOf(table.groupings().keySet())).select(groupings));
    for (int index = 0; index < Columns.TOTALS.size(); index++) {
      rows =
          rows.with(
              Columns.TOTALS.get(index).name(),
              counts.column(Cube.countOf(Columns.COUNTED.get(index).name())));
    }
    List<List<String>> groupingSets =
        table.groupings().values().stream().map(Cube.Grouping::dimensions).toList();
    for (String dimension : table.dimensions()) {
      int grouping = groupingSets.indexOf(List.of(dimension));
      rows =
          rows.with(
              dimension,
              counts.text(dimension).replace(row -> groupings[row] != grouping, Layout.NONE));
    }
    PeriodColumn periods = new PeriodColumn(counts);
    for (Field time :
        Columns.concat(layout.timeColumns(), List.of(Layout.TIME, Layout.TIME_TYPE))) {
      rows = rows.with(time.name(), periods.format(period -> layout.value(time, period)));
    }
    return rows;
  }
}
