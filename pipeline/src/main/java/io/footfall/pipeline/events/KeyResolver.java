package io.footfall.pipeline.events;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.aggregate.ExportPeriods;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.export.Dimension;
import io.footfall.transforms.export.Lookup;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.TableFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Turns counts into fact rows, by replacing dimension values with their ids. New values are added
 * to the dimension tables in bulk, before the export's transaction; that changes no count.
 *
 * @param kpiIds the ids that the settings fix
 */
record KeyResolver(
    Database database, FactTarget.Kind kind, String dateColumn, Map<String, Integer> kpiIds)
    implements ExportPeriods.TaskPlanner {

  @Override
  public List<ExportPeriods.Task> planTasks(
      TableFormat table, NavigableMap<Period, PartitionFiles> partitions) {
    List<PartitionFiles> files = List.copyOf(partitions.values());
    List<Lookup> lookups = new ArrayList<>();
    lookups.add(resolveDates(partitions.keySet()));
    lookups.add(
        resolveValues(Star.PLATFORM_ID, Star.PLATFORMS, table, files, List.of(Event.PLATFORM)));
    if (kind == FactTarget.Kind.BY_BROWSER) {
      lookups.add(
          resolveValues(
              Star.BROWSER_ID, Star.BROWSERS, table, files, List.of(Event.BROWSER, Event.VERSION)));
    } else if (kind == FactTarget.Kind.VIEW_DEPTH) {
      lookups.add(resolveKpis());
    }
    Map<String, String> firstDays =
        partitions.keySet().stream()
            .collect(toMap(Period::toString, period -> period.firstDay().toString()));
    List<Field> fields = Stream.concat(table.columns().stream(), table.keys().stream()).toList();
    return ScanTask.combineSplits(table, fields, files, 1).stream()
        .map(scan -> new ExportPeriods.Task(scan, counts -> toFacts(counts, lookups, firstDays)))
        .toList();
  }

  Lookup resolveDates(Set<Period> periods) {
    Map<List<String>, NavigableSet<Long>> ids =
        Star.DATES.resolve(
            database, periods.stream().map(Star::dateOf).collect(toCollection(LinkedHashSet::new)));
    return new Lookup(
        dateColumn,
        List.of(EventTables.PERIOD.name()),
        periods.stream()
            .collect(
                toMap(
                    period -> List.of(period.toString()),
                    period -> requireNonNull(ids.get(Star.dateOf(period))))));
  }

  /**
   * Holds the distinct values of {@code fields} in memory: at most as many as the dimension will
   * have rows.
   */
  private Lookup resolveValues(
      Field id,
      Dimension dimension,
      TableFormat table,
      List<PartitionFiles> files,
      List<Field> fields) {
    List<String> columns = Field.names(fields);
    Set<List<String>> values =
        new TreeSet<>(Comparator.comparing(value -> String.join("\0", value)));
    for (ScanTask scan : ScanTask.combineSplits(table, fields, files, 1)) {
      for (List<?> row : ReadFiles.read(scan).rows().sumBy(columns, List.of()).rows()) {
        values.add(row.stream().map(String::valueOf).toList());
      }
    }
    return new Lookup(id.name(), columns, dimension.resolve(database, values));
  }

  Lookup resolveKpis() {
    Map<List<String>, NavigableSet<Long>> ids = new HashMap<>();
    Set<List<String>> withoutFixedId = new LinkedHashSet<>();
    for (Star.Kpi kpi : Star.Kpi.values()) {
      List<String> value = List.of(kpi.label());
      Integer fixedId = kpiIds.get(kpi.key());
      if (fixedId == null) {
        withoutFixedId.add(value);
        continue;
      }
      List<String> owner = Star.KPIS.claim(database, fixedId, value);
      if (!owner.equals(value)) {
        throw ErrorCode.INVALID_SETTING.toException(
            "events.kpiIds.%s is %d, but dimension_kpi calls that id %s. Choose another id, or rename it to %s.",
            kpi.key(), fixedId, owner.getFirst(), kpi.label());
      }
      ids.put(value, new TreeSet<>(Set.of(fixedId.longValue())));
    }
    ids.putAll(Star.KPIS.resolve(database, withoutFixedId));
    return new Lookup(Star.KPI_ID.name(), List.of(Star.KPI_NAME.name()), ids);
  }

  private static Block toFacts(Block counts, List<Lookup> lookups, Map<String, String> firstDays) {
    Block facts =
        counts
            .with(
                Star.CREATED.name(),
                counts
                    .text(EventTables.PERIOD.name())
                    .mapStrings(period -> requireNonNull(firstDays.get(period))))
            .with(Star.TOTAL.name(), NumberColumn.of(new long[counts.size()]));
    for (Lookup lookup : lookups) {
      facts = lookup.addTo(facts);
    }
    return facts;
  }
}
