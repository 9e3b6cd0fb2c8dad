package io.footfall.transforms.aggregate;

import io.footfall.transforms.export.Loads;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result table in the warehouse, with its copy in the target database. */
public final class StoredResult implements StoredCounts.Result {
  private final StoredTable table;
  private final ResultLayout layout;
  private final Database database;
  private final ResultTarget target;
  private @Nullable Map<String, String> exportedDigests;

  StoredResult(StoredTable table, ResultLayout layout, Database database, ResultTarget target) {
    this.table = table;
    this.layout = layout;
    this.database = database;
    this.target = target;
  }

  public StoredTable table() {
    return table;
  }

  public ResultTarget target() {
    return target;
  }

  public Optional<StoredPartition> find(Period partition) {
    return table.partition(layout.partitionValues(partition));
  }

  /** What an export records about each of {@code partitions} that is stored or staged. */
  public NavigableMap<Period, Loads.Load> describeLoads(Collection<Period> partitions) {
    NavigableMap<Period, Loads.Load> loads = new TreeMap<>();
    partitions.forEach(partition ->
        find(partition)
            .ifPresent(stored -> loads.put(partition, Loads.Load.of(partition, stored))));
    return loads;
  }

  @Override
  public String getTableName() {
    return table.declared().toString();
  }

  @Override
  public String getTargetName() {
    return target.name();
  }

  @Override
  public boolean hasPartition(Period partition) {
    return find(partition).isPresent();
  }

  @Override
  public boolean hasLostFiles(Period partition) {
    return find(partition).filter(StoredPartition::hasLostFiles).isPresent();
  }

  @Override
  public boolean needsExport(Period partition) {
    if (exportedDigests == null) {
      exportedDigests = Loads.digests(database, target.name());
    }
    String exported = exportedDigests.get(partition.toString());
    return find(partition).filter(stored -> !stored.digest().equals(exported)).isPresent();
  }

  @Override
  public Set<LocalDate> findTargetDays(Supplier<NavigableSet<LocalDate>> knownDays) {
    return target.findDays(knownDays);
  }

  @Override
  public boolean mayBeInTarget(Period partition) {
    return target.mayHave(partition);
  }
}
