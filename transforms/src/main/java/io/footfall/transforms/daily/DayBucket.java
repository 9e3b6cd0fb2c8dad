package io.footfall.transforms.daily;

import io.footfall.transforms.block.GroupKey;
import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of the tasks that share a day's rows.
 *
 * @param day null for the rows that have no usable time
 */
public record DayBucket(@Nullable LocalDate day, int index) implements GroupKey {
  @Override
  public String name() {
    return Objects.toString(day, "undated") + "-" + index;
  }
}
