package io.footfall.transforms.aggregate;

import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Supplier;

/** What the planner knows of one aggregation. A partition is identified by its period. */
public interface StoredCounts {

  /** One result table, in the warehouse and in the target database. */
  interface Result {
    String getTableName();

    String getTargetName();

    boolean hasPartition(Period partition);

    boolean hasLostFiles(Period partition);

    /** Whether {@code partition} is stored, and the target's rows did not come from it as it is. */
    boolean needsExport(Period partition);

    /**
     * The days that the target counts, whichever program exported them. Where it records only
     * longer periods, {@code knownDays} tell which of their days had rows.
     */
    Set<LocalDate> findTargetDays(Supplier<NavigableSet<LocalDate>> knownDays);

    /** False only if the target is known to have no rows of {@code partition}. */
    boolean mayBeInTarget(Period partition);
  }

  String getDetailTableName();

  List<? extends Result> getResults();

  /** The partitions that depend on any of {@code days}. */
  NavigableSet<Period> findPartitionsOf(Collection<LocalDate> days);

  /** The days whose partitions Footfall maintains. */
  Set<LocalDate> findOwnDays();

  boolean hasDetail(LocalDate day);

  /** Whether every result table has {@code partition} intact, computed from the current detail. */
  boolean isCurrent(Period partition);

  /** The days that were counted in {@code partition}, and whose detail rows are gone. */
  NavigableSet<LocalDate> findLostDays(Period partition);
}
