package io.footfall.transforms.hive;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hcatalog.HCatalogTable;
import io.footfall.transforms.hcatalog.SpoolRecords;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.WriteResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Validate;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.SerDeException;

/**
 * Intermediate ORC copies of the published partitions of a table without a native format. {@code
 * HCatalogIO.read} makes each copy once, when it is first needed. The metastore is only read.
 */
final class PartitionSpool {
  /** A metastore parses a filter recursively. */
  private static final int MAX_FILTER_TERMS = 50;

  /** A metastore filter has no escape sequences. */
  private static final Pattern FILTER_LITERAL = Pattern.compile("[\\w .:+-]+");

  private final StoredTable table;
  private final Map<StoredPartition, PartitionFiles> copies = new HashMap<>();

  PartitionSpool(StoredTable table) {
    this.table = table;
  }

  PartitionFiles getFiles(StoredPartition partition) {
    spoolPartitions(List.of(partition));
    return copies.getOrDefault(partition, new PartitionFiles(partition.values(), List.of(), 0));
  }

  /** Copies, in one pipeline, those of {@code partitions} that have files and no copy. */
  void spoolPartitions(Collection<StoredPartition> partitions) {
    List<StoredPartition> requested = partitions.stream().filter(this::needsCopy).toList();
    if (requested.isEmpty()) {
      return;
    }
    for (StoredPartition partition : requested) {
      table.checkFormatOf(partition);
      table.checkReadableByHCatalog(partition.location());
    }
    List<Integer> filterKeys = findFilterKeys();
    // A filter may match other partitions too. They are read anyway, so their copies are kept.
    Map<String, List<StoredPartition>> matches =
        table.published().stream().collect(groupingBy(each -> createFilter(filterKeys, each)));
    List<List<String>> filterGroups =
        requested.stream()
            .map(partition -> createFilter(filterKeys, partition))
            .distinct()
            .gather(Gatherers.windowFixed(MAX_FILTER_TERMS))
            .toList();

    Warehouse warehouse = table.warehouse();
    Path directory = warehouse.getSpoolDirectory();
    List<StoredPartition> spooled = new ArrayList<>();
    List<SpoolRecords> reads = new ArrayList<>();
    for (List<String> filters : filterGroups) {
      List<StoredPartition> matched =
          filters.stream()
              .flatMap(filter -> matches.getOrDefault(filter, List.of()).stream())
              .toList();
      spooled.addAll(matched);
      reads.add(
          SpoolRecords.of(
              warehouse.toHCatalogTable(table.declared().database(), table.declared().name()),
              table.format(),
              String.join(" or ", filters),
              matched.stream().map(StoredPartition::values).toList(),
              directory));
    }
    Validate.validState(
        spooled.containsAll(requested),
        "A requested partition of %s was replaced",
        table.declared());
    WriteResult result = runReads(reads, directory);
    spooled.stream()
        .filter(partition ->
            table.isInTableFormat(partition)
                && HCatalogTable.isReadableLocation(partition.location()))
        .forEach(partition ->
            copies.putIfAbsent(
                partition, result.files(table.format().table(), partition.values())));
  }

  private boolean needsCopy(StoredPartition partition) {
    return !copies.containsKey(partition) && !partition.files().isEmpty();
  }

  private WriteResult runReads(List<SpoolRecords> reads, Path directory) {
    try {
      return table
          .warehouse()
          .runTransforms("Reading " + table.declared() + " with HCatalog", reads, directory);
    } catch (RuntimeException e) {
      if (FootfallException.find(e, SerDeException.class).isEmpty()) {
        throw e;
      }
      throw ErrorCode.CORRUPT_FILE.toException(
          "Hive can't read a row of %s: %s. Fix or remove its file.",
          table.declared(), FootfallException.reason(e));
    }
  }

  /** The indexes of the partition keys that every metastore can filter by: those of type string. */
  private List<Integer> findFilterKeys() {
    List<Field> keys = table.format().keys();
    return IntStream.range(0, keys.size())
        .filter(index -> keys.get(index).type().kind() == Field.Kind.STRING)
        .filter(index -> !keys.get(index).name().matches("_.*|\\d+|and|or|not|like|between|date"))
        .filter(index ->
            table.published().stream()
                .allMatch(each -> FILTER_LITERAL.matcher(each.values().get(index)).matches()))
        .boxed()
        .toList();
  }

  /** In a filter, {@code and} binds tighter than {@code or}. */
  private String createFilter(List<Integer> keyIndexes, StoredPartition partition) {
    return keyIndexes.stream()
        .map(index ->
            "%s = \"%s\""
                .formatted(table.format().keys().get(index).name(), partition.values().get(index)))
        .collect(joining(" and "));
  }
}
