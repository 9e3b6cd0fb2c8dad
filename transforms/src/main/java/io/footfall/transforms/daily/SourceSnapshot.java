package io.footfall.transforms.daily;

import static java.util.stream.Collectors.toCollection;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which parts of a source hold how many rows of each day. Plans and tasks are sized from it. */
public final class SourceSnapshot {

  /**
   * The rows of one day in one table, partition or file.
   *
   * @param day null for the rows that have no usable time
   * @param digest changes with the rows, if the source can tell
   */
  public record Part(@Nullable LocalDate day, String name, String digest, long rows) {}

  /** Counts the rows of a {@link Part} in a pipeline. */
  public record RowsOfPart(@Nullable LocalDate day, String name) implements Counter {}

  private final Map<@Nullable LocalDate, List<Part>> partsByDay = new HashMap<>();
  private final boolean isComplete;

  public SourceSnapshot(Collection<Part> parts, boolean isComplete) {
    this.isComplete = isComplete;
    parts.stream()
        .filter(part -> part.rows > 0)
        .sorted(Comparator.comparing(Part::name))
        .forEach(part -> partsByDay.computeIfAbsent(part.day, _ -> new ArrayList<>()).add(part));
  }

  /** The snapshot that the {@link RowsOfPart} counters of {@code written} describe. */
  public static SourceSnapshot of(WriteResult written, boolean isComplete) {
    List<Part> parts = new ArrayList<>();
    written
        .counts(RowsOfPart.class)
        .forEach((key, rows) -> parts.add(new Part(key.day, key.name, "", rows)));
    return new SourceSnapshot(parts, isComplete);
  }

  /** A task that reports the {@link RowsOfPart} of {@code batch}, whose source names the part. */
  public static BufferedWriteTask countByDay(Batch batch, Times times) {
    NumberColumn days = Times.days(times.hours(batch.rows()));
    BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(batch.group());
    Groups.by(days)
        .forEach((rows, _) ->
            task.increment(new RowsOfPart(getDay(days, rows[0]), batch.source()), rows.length));
    return task.build();
  }

  /** The date in {@code row} of a column of epoch days. */
  public static @Nullable LocalDate getDay(NumberColumn epochDays, int row) {
    return epochDays.isNull(row) ? null : LocalDate.ofEpochDay(epochDays.values()[row]);
  }

  /** Whether it covers every row of the source. */
  public boolean isComplete() {
    return isComplete;
  }

  public NavigableSet<LocalDate> days() {
    return partsByDay.keySet().stream()
        .filter(Objects::nonNull)
        .collect(toCollection(TreeSet::new));
  }

  public List<Part> parts(@Nullable LocalDate day) {
    return partsByDay.getOrDefault(day, List.of());
  }

  /** The names of the parts that have rows of {@code day}, sorted. */
  public List<String> partNames(@Nullable LocalDate day) {
    return parts(day).stream().map(Part::name).toList();
  }

  public long rowCount(@Nullable LocalDate day) {
    return parts(day).stream().mapToLong(Part::rows).sum();
  }

  public long totalRowCount(Collection<LocalDate> days) {
    return days.stream().mapToLong(this::rowCount).sum();
  }
}
