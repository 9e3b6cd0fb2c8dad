package io.footfall.transforms.aggregate;

import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.WriteResult;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * The partitions of {@code table} that a stage reads, some of which the same pipeline writes.
 *
 * @param existing the files that exist before the pipeline starts
 * @param rewritten the partitions that also get the files which the pipeline writes
 */
public record StagePartitions(
    TableFormat table, Map<Period, PartitionFiles> existing, Set<Period> rewritten)
    implements Serializable {

  /**
   * Those of {@code partitions} that are stored or {@code rewritten}.
   *
   * @param earlierWrites may hold files of a rewritten partition, from a source that an earlier
   *     batch read
   */
  public static StagePartitions of(
      StoredTable table,
      ResultLayout layout,
      Collection<Period> partitions,
      Set<Period> rewritten,
      WriteResult earlierWrites) {
    Map<Period, PartitionFiles> existing = new TreeMap<>();
    for (Period partition : partitions) {
      List<String> values = layout.partitionValues(partition);
      if (rewritten.contains(partition)) {
        existing.put(partition, earlierWrites.files(table.format().table(), values));
      } else {
        table.partition(values).ifPresent(stored -> existing.put(partition, table.filesOf(stored)));
      }
    }
    return new StagePartitions(table.format(), existing, Set.copyOf(rewritten));
  }

  /** The files of each partition, in order, once the earlier stages have {@code written} theirs. */
  public NavigableMap<Period, PartitionFiles> resolve(WriteResult written) {
    NavigableMap<Period, PartitionFiles> partitions = new TreeMap<>(existing);
    partitions.replaceAll((partition, files) ->
        rewritten.contains(partition)
            ? files.plus(written.files(table.table(), files.values()))
            : files);
    return partitions;
  }
}
