package io.footfall.pipeline.visits;

import static java.util.stream.Collectors.toSet;

import io.footfall.transforms.aggregate.ReplacedTarget;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.export.Export;
import io.footfall.transforms.export.ResultTable;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The copy of a DWS table in the target {@code database}. */
record VisitsTarget(CountTable counts, Database database) implements ReplacedTarget {

  @Override
  public ResultTable table() {
    Layout layout = counts.layout();
    Set<String> codeColumns = new HashSet<>(Field.names(storedFields()));
    counts.dimensions().forEach(codeColumns::remove);
    return new ResultTable(
        counts.mysqlName(),
        counts.hive().comment(),
        storedFields(),
        codeColumns,
        List.of(Layout.TIME_TYPE.name(), layout.groupColumn, Layout.TIME.name()),
        Field.names(layout.partitionKeys()));
  }

  @Override
  public List<Field> storedFields() {
    return counts.hive().fields();
  }

  @Override
  public Set<List<String>> listKeys(Period partition) {
    return Set.of(counts.layout().partitionValues(partition));
  }

  @Override
  public Map<String, Set<String>> listIndexedValues(Collection<Period> partitions) {
    Layout layout = counts.layout();
    List<Period> periods =
        partitions.stream().flatMap(partition -> layout.periodsIn(partition).stream()).toList();
    Function<Field, Set<String>> valuesOf =
        field -> periods.stream().map(period -> layout.value(field, period)).collect(toSet());
    return Map.of(
        Layout.TIME_TYPE.name(),
        valuesOf.apply(Layout.TIME_TYPE),
        layout.groupColumn,
        Set.copyOf(counts.groupings().keySet()),
        Layout.TIME.name(),
        valuesOf.apply(Layout.TIME));
  }

  /** The days that have a total. */
  @Override
  public Set<LocalDate> findDays(Supplier<NavigableSet<LocalDate>> knownDays) {
    String totalCode =
        counts.groupings().entrySet().stream()
            .filter(grouping -> grouping.getValue().dimensions().isEmpty())
            .findFirst()
            .orElseThrow()
            .getKey();
    Map<String, String> dailyTotals =
        Map.of(
            Layout.TIME_TYPE.name(),
            Layout.timeType(Grain.DAY),
            counts.layout().groupColumn,
            totalCode);
    return Export.periodsWith(database, table(), dailyTotals).stream()
        .flatMap(values -> counts.layout().dayOf(values).stream())
        .collect(toSet());
  }
}
