package io.footfall.transforms.aggregate;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.export.Export;
import io.footfall.transforms.export.Loads;
import io.footfall.transforms.export.Replace;
import io.footfall.transforms.export.Replacement;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.read.Range;
import io.footfall.transforms.time.Period;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A target table with the columns of its Hive table. An export replaces the rows of whole
 * partitions.
 */
public interface ReplacedTarget extends ResultTarget {

  /** The values of {@link ResultTable#periodKey} that rows of {@code partition} can have. */
  Set<List<String>> listKeys(Period partition);

  /** The columns to read from the Hive table. */
  List<Field> storedFields();

  /**
   * For each column of {@link ResultTable#index}, the values that rows of {@code partitions} can
   * have.
   */
  Map<String, Set<String>> listIndexedValues(Collection<Period> partitions);

  @Override
  default String name() {
    return table().name();
  }

  @Override
  default ExportPeriods.Table prepareExport(
      Database database, Export export, StagePartitions partitions) {
    List<Field> fields = storedFields();
    return new ExportPeriods.Table(
        partitions,
        (format, files) ->
            ScanTask.planSplits(format, fields, List.copyOf(files.values())).stream()
                .map(scan -> new ExportPeriods.Task(scan, rows -> rows))
                .toList(),
        database.maxConnections(),
        export.createStaging(table(), listIndexedValues(partitions.existing().keySet())));
  }

  @Override
  default void addChange(Export export, NavigableMap<Period, Loads.Load> loads) {
    export.add(toChange(loads));
  }

  default Replace toChange(Map<Period, Loads.Load> loads) {
    List<Replacement> replacements = new ArrayList<>();
    loads.forEach((partition, load) ->
        replacements.add(
            new Replacement(listKeys(partition), listIndexedValues(List.of(partition)), load)));
    return new Replace(table(), replacements);
  }

  /**
   * Queries for the rows of {@code loads}, of about {@code rowsPerRange} rows each. An absent table
   * has none.
   */
  default List<Range> planRanges(
      Database database, String source, Map<Period, Loads.Load> loads, long rowsPerRange) {
    Optional<SqlTable> existing = database.call(session -> SqlTable.find(session, name()));
    if (existing.isEmpty()) {
      return List.of();
    }
    existing.get().require(Field.names(storedFields()));
    Map<Long, Map<Period, Loads.Load>> splits = new TreeMap<>();
    long rows = 0;
    for (Map.Entry<Period, Loads.Load> load : loads.entrySet()) {
      splits
          .computeIfAbsent(rows / rowsPerRange, _ -> new TreeMap<>())
          .put(load.getKey(), load.getValue());
      rows += load.getValue().rows();
    }
    return splits.values().stream()
        .map(split ->
            new Range(source, "", name(), storedFields(), toChange(split).rowsIn(existing.get())))
        .toList();
  }
}
