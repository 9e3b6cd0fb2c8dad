package io.footfall.pipeline.events;

import io.footfall.pipeline.job.JobSource;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.time.WallTimes;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.InputError;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.WriteResult;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Takes the snapshot of an event source, in a pass that reads only timestamps. The tasks that parse
 * are sized from it. The pass also writes the rejects that belong to no day.
 */
final class EventScanner implements JobSource {
  /** The partition of the rejects that have no day. */
  static final String UNDATED = "undated";

  private static final long ROWS_PER_TASK = 200_000;
  private static final long BYTES_PER_TASK = 64 << 20;

  private record BytesOfDay(LocalDate day) implements Counter {}

  /** The result of the pass. */
  record Scan(SourceSnapshot snapshot, WriteResult written) {
    int countBuckets(LocalDate day) {
      return Math.max(
          Spread.tasksFor(snapshot.rowCount(day), ROWS_PER_TASK),
          Spread.tasksFor(written.count(new BytesOfDay(day)), BYTES_PER_TASK));
    }
  }

  private final WarehouseSession session;
  private final EventSource source;
  private final TableFormat rejects;
  private @Nullable Scan scan;
  private boolean hasUnlistedDays;

  EventScanner(WarehouseSession session, EventSource source, TableFormat rejects) {
    this.session = session;
    this.source = source;
    this.rejects = rejects;
  }

  EventSource source() {
    return source;
  }

  /** Scans on the first call: at least {@code days}, or all if there are none. */
  Scan getScan(Set<LocalDate> days) {
    if (scan == null) {
      scan = scanTimestamps(days);
    }
    return scan;
  }

  @Override
  public NavigableSet<LocalDate> findDays() {
    hasUnlistedDays = !session.canWrite();
    return hasUnlistedDays ? new TreeSet<>() : getScan(Set.of()).snapshot.days();
  }

  @Override
  public Optional<String> describeUnlistedDays() {
    return hasUnlistedDays ? Optional.of("every day in " + source) : Optional.empty();
  }

  @Override
  public void check(Consumer<String> passed) {
    passed.accept("source: " + source);
  }

  @Override
  public <T> T read(Supplier<T> pipeline) {
    return source.reading(pipeline);
  }

  private Scan scanTimestamps(Set<LocalDate> days) {
    DayCounter counter =
        new DayCounter(source.format(), session.context().settings().timezone(), rejects);
    int slots = session.context().engine().slots();
    WriteResult written =
        read(() ->
            session.write(
                "Scanning " + source,
                slots,
                pipeline ->
                    source
                        .scanTimestamps(pipeline, days, slots)
                        .apply(
                            "Count by day",
                            MapElements.into(TypeDescriptor.of(BufferedWriteTask.class))
                                .via(counter::countRows))
                        .apply("Write files", WriteFiles.create())));
    SourceSnapshot snapshot =
        SourceSnapshot.of(written, days.isEmpty() || !source.isOrderedByTime());
    if (snapshot.days().isEmpty() && snapshot.rowCount(null) > 0) {
      throw ErrorCode.MALFORMED_RECORD.toException(
          "No record in %s is a valid event: %s. Check that the source is the right one, in UTF-8.",
          source, written.errors(List.of(UNDATED)).getFirst());
    }
    return new Scan(snapshot, written);
  }

  private record DayCounter(EventSource.Format format, ZoneId zone, TableFormat rejects)
      implements Serializable {

    BufferedWriteTask countRows(Block raw) {
      BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(UNDATED);
      NumberColumn days = WallTimes.days(format.times(raw), zone);
      TextColumn origins = format.origins(raw);
      Dictionary strings = format.rank(raw).dictionary();
      long bytesPerRow = strings.start(strings.size()) / strings.size();
      Rejects undated = new Rejects();
      Groups.by(
              Block.ofSize(raw.size()).with("day", days).with("origin", origins),
              List.of("day", "origin"))
          .forEach((rows, _) -> {
            LocalDate day = SourceSnapshot.getDay(days, rows[0]);
            task.increment(
                new SourceSnapshot.RowsOfPart(day, String.valueOf(origins.value(rows[0]))),
                rows.length);
            if (day == null) {
              Arrays.stream(rows)
                  .forEach(
                      row -> format.reject(undated, format.explainUndated(raw, row), raw, row));
              task.report(new InputError(List.of(UNDATED), format.explainUndated(raw, rows[0])));
            } else {
              task.increment(new BytesOfDay(day), rows.length * bytesPerRow);
            }
          });
      task.add(rejects, List.of(UNDATED), undated.build());
      return task.build();
    }
  }
}
