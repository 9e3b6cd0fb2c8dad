package io.footfall.pipeline.visits;

import io.footfall.transforms.block.GroupKey;
import java.time.LocalDate;

/** Chat rows and text rows that are joined in one task. */
sealed interface VisitsSplit extends GroupKey {

  /** One range of ids in the source's {@code tables}. */
  record SourceRange(MonthlyTables tables, int index) implements VisitsSplit {
    @Override
    public String name() {
      return tables.chat() + "-" + index;
    }
  }

  /**
   * The ODS files of {@code day} that were written for one {@link SourceRange}.
   *
   * @param range its name, or empty for all files of the day
   */
  record OdsFiles(LocalDate day, String range) implements VisitsSplit {
    @Override
    public String name() {
      return range.isEmpty() ? day.toString() : day + "-" + range;
    }
  }
}
