package io.footfall.pipeline.events;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.daily.DayBucket;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.task.Gather;
import io.footfall.transforms.time.WallTimes;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Parses raw rows. Each is summed into its day's detail, rejected, or dropped as a duplicate or as
 * an event that is not counted.
 */
final class ExtractEvents extends PTransform<PCollection<Block>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  /** The events that were summed into the detail of {@code day}. */
  record EventsOfDay(LocalDate day) implements Counter {}

  /** A task takes this many intervals of its day, so that busy hours are shared. */
  private static final long INTERVALS_PER_TASK = 64;

  /** Rows that agree in these are one event. */
  private static final List<String> IDENTITY =
      Field.names(List.of(Event.TIME, Event.USER, Event.MEMBER, Event.NAME));

  private final EventSource.Format format;
  private final ZoneId zone;
  private final Map<LocalDate, Integer> bucketCounts;
  private final Set<String> counted;
  private final TableFormat detail;
  private final TableFormat rejects;

  /**
   * Loads the days of {@code bucketCounts}, and the {@code counted} events: all, if that is empty.
   */
  ExtractEvents(
      EventSource.Format format,
      ZoneId zone,
      Map<LocalDate, Integer> bucketCounts,
      Set<String> counted,
      TableFormat detail,
      TableFormat rejects) {
    this.format = format;
    this.zone = zone;
    this.bucketCounts = bucketCounts;
    this.counted = counted;
    this.detail = detail;
    this.rejects = rejects;
  }

  static Set<String> listCountedEvents(Set<String> activeEvents) {
    Set<String> counted = new TreeSet<>(activeEvents);
    if (!counted.isEmpty()) {
      counted.addAll(List.of(Event.FIRST_VISIT, Event.PAGE_VIEW));
    }
    return counted;
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<Block> raw) {
    return raw.apply(
            "Assign buckets",
            FlatMapElements.into(TypeDescriptor.of(Batch.class)).via(this::assignBuckets))
        .apply(
            "Parse and sum",
            Gather.into(TypeDescriptor.of(BufferedWriteTask.class), this::toWriteTask))
        .apply("Write files", WriteFiles.create());
  }

  /** Sends rows to their tasks by time alone, so that duplicates meet without being parsed. */
  private List<Batch> assignBuckets(Block raw) {
    NumberColumn times = format.times(raw);
    NumberColumn days = WallTimes.days(times, zone);
    List<Batch> batches = new ArrayList<>();
    Groups.by(days)
        .forEach((rows, _) -> {
          LocalDate day = LocalDate.ofEpochDay(days.values()[rows[0]]);
          int bucketCount = days.isNull(rows[0]) ? 0 : bucketCounts.getOrDefault(day, 0);
          if (bucketCount > 0) {
            long intervalMillis =
                Math.max(1, Duration.ofDays(1).toMillis() / (bucketCount * INTERVALS_PER_TASK));
            int[] bucketOfRow = new int[rows.length];
            Arrays.setAll(
                bucketOfRow, i -> (int) (times.values()[rows[i]] / intervalMillis % bucketCount));
            Block ofDay = raw.select(rows);
            new Groups(bucketOfRow, bucketCount)
                .forEach((rowIndexes, bucket) ->
                    batches.add(
                        new Batch("events", new DayBucket(day, bucket), ofDay.select(rowIndexes))));
          }
        });
    return batches;
  }

  private BufferedWriteTask toWriteTask(GroupKey key, List<Batch> batches) {
    LocalDate day = requireNonNull(key.as(DayBucket.class).day());
    RawRows raw = new RawRows(format, batches.stream().map(Batch::rows).toList());
    Block events = raw.parse();
    TextColumn names = events.text(Event.NAME.name());
    IntPredicate isCounted = counted.isEmpty() ? row -> true : names.matches(counted::contains);
    boolean[] isRetained = deduplicate(events, raw);
    RejectReasons reasons = new RejectReasons(events);
    Rejects rejected = new Rejects();
    IntArrayList kept = new IntArrayList();
    long dropped = 0;
    for (int row = 0; row < events.size(); row++) {
      String reason = reasons.of(row);
      if (reasons.parsing.isNull(row) && (!isRetained[row] || !isCounted.test(row))) {
        dropped++;
      } else if (reason != null) {
        raw.reject(rejected, reason, row);
      } else {
        kept.add(row);
      }
    }

    BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(key.name());
    task.increment(RowCounter.READ, events.size());
    task.increment(RowCounter.DROPPED, dropped);
    Block sums = sumEvents(events.select(kept.toIntArray()));
    task.increment(
        new EventsOfDay(day),
        Arrays.stream(sums.numbers(EventTables.EVENTS.name()).values()).sum());
    task.add(detail, List.of(day.toString()), sums);
    task.add(rejects, List.of(day.toString()), rejected.build());
    return task.build();
  }

  /** Of the rows that are one event, the one that sorts last. */
  private static boolean[] deduplicate(Block events, RawRows raw) {
    Groups same = Groups.by(events, IDENTITY);
    TextColumn reasons = events.text(Event.FAULT.name());
    int[] best = new int[same.count()];
    Arrays.fill(best, -1);
    for (int row = 0; row < events.size(); row++) {
      int event = same.groupOfRow()[row];
      if (reasons.isNull(row) && (best[event] < 0 || raw.compare(row, best[event]) > 0)) {
        best[event] = row;
      }
    }
    boolean[] isRetained = new boolean[events.size()];
    Arrays.stream(best).filter(row -> row >= 0).forEach(row -> isRetained[row] = true);
    return isRetained;
  }

  private static Block sumEvents(Block events) {
    TextColumn browsers = events.text(Event.BROWSER.name());
    TextColumn versions = events.text(Event.VERSION.name());
    TextColumn pages = events.text(Event.PAGE.name());
    IntPredicate isView = events.text(Event.NAME.name()).matches(Event.PAGE_VIEW::equals);
    return events
        .with(Event.BROWSER.name(), browsers.replace(browsers::isNull, Event.UNKNOWN))
        .with(
            Event.VERSION.name(),
            versions.replace(row -> browsers.isNull(row) || versions.isNull(row), Event.UNKNOWN))
        .with(EventTables.EVENTS.name(), NumberColumn.generate(events.size(), row -> 1))
        .with(
            EventTables.VIEWS.name(),
            NumberColumn.generate(
                events.size(), row -> isView.test(row) && !pages.isNull(row) ? 1 : 0))
        .sumBy(
            Field.names(EventTables.DETAIL_KEY),
            Field.names(List.of(EventTables.EVENTS, EventTables.VIEWS)));
  }

  private record RejectReasons(
      TextColumn parsing, TextColumn platforms, TextColumn users, TextColumn sessions) {
    RejectReasons(Block events) {
      this(
          events.text(Event.FAULT.name()),
          events.text(Event.PLATFORM.name()),
          events.text(Event.USER.name()),
          events.text(Event.SESSION.name()));
    }

    @Nullable String of(int row) {
      if (!parsing.isNull(row)) {
        return parsing.value(row);
      }
      if (platforms.isNull(row)) {
        return "the event has no pl";
      }
      return users.isNull(row) && sessions.isNull(row)
          ? "the event has neither u_ud nor u_sd"
          : null;
    }
  }
}
