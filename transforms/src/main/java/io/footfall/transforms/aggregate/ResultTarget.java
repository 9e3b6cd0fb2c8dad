package io.footfall.transforms.aggregate;

import io.footfall.transforms.export.Export;
import io.footfall.transforms.export.Loads;
import io.footfall.transforms.export.ResultTable;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Supplier;

/** The copy of a result table in the target database. */
public interface ResultTarget {

  /** What {@code check} prints for a target table that has passed. */
  static String describeCheck(String table, boolean exists) {
    return "MySQL table " + table + (exists ? ": can be written" : ": can be created");
  }

  String name();

  ResultTable table();

  /** See {@link StoredCounts.Result#findTargetDays}. */
  Set<LocalDate> findDays(Supplier<NavigableSet<LocalDate>> knownDays);

  /** False only if it is known to have no rows of {@code partition}. */
  default boolean mayHave(Period partition) {
    return true;
  }

  /** Creates the staging table for {@code partitions}, and declares how the pipeline fills it. */
  ExportPeriods.Table prepareExport(Database database, Export export, StagePartitions partitions);

  /** Adds the change that commits the staged rows, now that {@code loads} give their counts. */
  void addChange(Export export, NavigableMap<Period, Loads.Load> loads);
}
