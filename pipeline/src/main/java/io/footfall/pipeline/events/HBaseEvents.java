package io.footfall.pipeline.events;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.hbase.HBaseTable;
import io.footfall.transforms.hbase.ReadCells;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The table of events in HBase. A row's key starts with its time, so a day is a range of keys.
 *
 * @param names the events to read; none stands for all
 */
record HBaseEvents(HBaseTable table, ZoneId zone, Set<String> names) implements EventSource {
  private static final int TIME_DIGITS = 13;
  private static final long FIRST_TIME = 1_000_000_000_000L;
  private static final long LAST_TIME = 9_999_999_999_999L;

  static HBaseEvents open(HBaseTable table, ZoneId zone, Set<String> activeEvents) {
    table.check();
    return new HBaseEvents(table, zone, ExtractEvents.listCountedEvents(activeEvents));
  }

  @Override
  public Format format() {
    return new Rows(table.name());
  }

  @Override
  public boolean isOrderedByTime() {
    return true;
  }

  @Override
  public PCollection<Block> scanTimestamps(Pipeline pipeline, Set<LocalDate> days, int slots) {
    return scan(pipeline, days, List.of(Event.NAME));
  }

  @Override
  public PCollection<Block> read(
      Pipeline pipeline, Set<LocalDate> days, Set<String> origins, int slots) {
    return scan(
        pipeline, days, Stream.concat(Event.TEXTS.stream(), Stream.of(Event.TIME)).toList());
  }

  private PCollection<Block> scan(Pipeline pipeline, Set<LocalDate> days, List<Field> fields) {
    List<ReadCells.KeyRange> ranges =
        Spans.of(days).stream()
            .map(span ->
                new ReadCells.KeyRange(firstKey(span.first()), firstKey(span.last().plusDays(1))))
            .toList();
    ReadCells cells = ReadCells.of(table, Field.names(fields)).within(ranges);
    return pipeline.apply(
        "Scan HBase", names.isEmpty() ? cells : cells.where(Event.NAME.name(), names));
  }

  private String firstKey(LocalDate day) {
    return Long.toString(
        Math.clamp(day.atStartOfDay(zone).toInstant().toEpochMilli(), FIRST_TIME, LAST_TIME));
  }

  @Override
  public <T> T reading(Supplier<T> pipeline) {
    return table.reading(pipeline);
  }

  @Override
  public String toString() {
    return table.toString();
  }

  private record Rows(String table) implements Format {
    @Override
    public NumberColumn times(Block raw) {
      return timesIn(rank(raw), true);
    }

    @Override
    public String explainUndated(Block raw, int row) {
      return "the row key does not start with a time and _";
    }

    @Override
    public Block parse(Block raw) {
      NumberColumn times = times(raw);
      long[] stated = timesIn(raw.text(Event.TIME.name()), false).values();
      String[] faults = new String[raw.size()];
      Block events = Block.ofSize(raw.size());
      for (Field field : Event.TEXTS) {
        TextColumn cells = raw.text(field.name());
        TextColumn usable =
            cells.map((bytes, start, length, into) ->
                keep(bytes, start, length, into, !Event.isBlank(bytes, start, length)));
        TextColumn garbled =
            cells.map((bytes, start, length, into) ->
                into.add(Event.isUtf8(bytes, start, length) ? null : ""));
        Arrays.stream(raw.rowsWhere(row -> !garbled.isNull(row)))
            .forEach(row -> faults[row] = field.name() + " is not UTF-8");
        events = events.with(field.name(), usable);
      }
      Arrays.stream(raw.rowsWhere(row -> stated[row] != times.values()[row]))
          .forEach(row -> faults[row] = "s_time is not the time in the row key");
      return events
          .with(Event.TIME.name(), times)
          .with(Event.FAULT.name(), TextColumn.of(Arrays.asList(faults)));
    }

    private static void keep(
        byte[] bytes, int start, int length, TextColumn.Builder into, boolean kept) {
      if (kept) {
        into.add(bytes, start, length);
      } else {
        into.addNull();
      }
    }

    /** A key goes on after its time, and a cell does not. */
    private static NumberColumn timesIn(TextColumn texts, boolean areKeys) {
      NumberColumn.Builder times = new NumberColumn.Builder();
      for (int row = 0; row < texts.size(); row++) {
        String text = Objects.requireNonNullElse(texts.value(row), "");
        boolean shaped = areKeys ? text.startsWith("_", TIME_DIGITS) : text.length() == TIME_DIGITS;
        long time = shaped ? NumberUtils.toLong(text.substring(0, TIME_DIGITS)) : 0;
        if (time >= FIRST_TIME) {
          times.add(time);
        } else {
          times.addNull();
        }
      }
      return times.build();
    }

    @Override
    public TextColumn rank(Block raw) {
      return raw.text(ReadCells.KEY);
    }

    @Override
    public TextColumn origins(Block raw) {
      return TextColumn.repeat(table, raw.size());
    }

    @Override
    public void reject(Rejects rejects, String reason, Block raw, int row) {
      rejects.addRow(table + ":" + rank(raw).value(row), reason, raw, row);
    }
  }
}
