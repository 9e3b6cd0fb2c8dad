package io.footfall.pipeline.cube;

import static java.util.stream.Collectors.toSet;

import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.aggregate.ReplacedTarget;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.export.Export;
import io.footfall.transforms.export.ResultTable;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The copy of a cube's {@code counts} in the target database. */
record CubeTarget(CubeSettings cube, StoredTable counts) implements ReplacedTarget {

  @Override
  public ResultTable table() {
    Field start =
        new Field(CubeCounts.START.name(), Field.Type.of("timestamp"), CubeCounts.START.comment());
    List<String> key = List.of(CubeCounts.GRAIN.name(), start.name());
    return new ResultTable(
        cube.table(),
        "Distinct counts of the cube " + cube.name(),
        storedFields().stream()
            .map(field -> field.equals(CubeCounts.START) ? start : field)
            .toList(),
        Set.of(CubeCounts.GRAIN.name()),
        key,
        key);
  }

  @Override
  public List<Field> storedFields() {
    return CubeCounts.listResultFields(cube);
  }

  @Override
  public Set<List<String>> listKeys(Period partition) {
    return streamPeriods(partition)
        .map(period -> List.of(CubeCounts.formatGrain(period), CubeCounts.formatStart(period)))
        .collect(toSet());
  }

  @Override
  public Map<String, Set<String>> listIndexedValues(Collection<Period> partitions) {
    List<Period> periods = partitions.stream().flatMap(CubeTarget::streamPeriods).toList();
    return Map.of(
        CubeCounts.GRAIN.name(), periods.stream().map(CubeCounts::formatGrain).collect(toSet()),
        CubeCounts.START.name(), periods.stream().map(CubeCounts::formatStart).collect(toSet()));
  }

  /** A day's partition holds its hours too. */
  private static Stream<Period> streamPeriods(Period partition) {
    LongStream hours =
        partition.grain() == Grain.DAY
            ? LongStream.range(partition.start(), partition.end())
            : LongStream.empty();
    return Stream.concat(
        Stream.of(partition), hours.mapToObj(hour -> new Period(Grain.HOUR, hour)));
  }

  @Override
  public Set<LocalDate> findDays(Supplier<NavigableSet<LocalDate>> knownDays) {
    NavigableSet<LocalDate> known = knownDays.get();
    Grain finest = Collections.min(cube.grains());
    return Export.periodsWith(
            cube.target(),
            table(),
            Map.of(CubeCounts.GRAIN.name(), CubeCounts.formatGrain(finest.of(LocalDate.EPOCH))))
        .stream()
        .map(key -> finest.of(Casts.time(key.get(1)).toLocalDate()))
        // The lineage of a stored partition lists its days, and the planner has checked those.
        .filter(period ->
            finest.compareTo(Grain.DAY) <= 0
                || counts.partition(List.of(period.toString())).isEmpty())
        .map(Period::days)
        .flatMap(days ->
            days.stream().filter(day -> known.contains(day) || Collections.disjoint(known, days)))
        .collect(toSet());
  }
}
