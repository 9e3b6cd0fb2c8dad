package io.footfall.pipeline.visits;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.join.Joined;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.time.WallTimes;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.TableFormat;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Derives the rows of the DWD {@code table} from chat rows and their text rows. */
record DetailRows(TableFormat table, Layout layout, ZoneId zone, boolean dropsUnmatched)
    implements Serializable {

  /** The chat rows that enrichment read. */
  enum Visits implements Counter {
    ALL,
    FROM_ODS,
    UNMATCHED
  }

  private static final TextColumn HOURS =
      TextColumn.of(IntStream.range(0, Period.HOURS_A_DAY).mapToObj(Layout::twoDigits).toList());

  /**
   * Adds {@code chatRows}, which are all of {@code day}. {@code localSeconds} has each chat row's
   * time.
   */
  void add(
      BufferedWriteTask.Builder task,
      Joined joined,
      NumberColumn localSeconds,
      LocalDate day,
      int[] chatRows) {
    int[] matched = Arrays.stream(chatRows).filter(row -> !joined.matches().isNull(row)).toArray();
    int[] rows = dropsUnmatched ? matched : chatRows;
    task.increment(Visits.ALL, chatRows.length);
    task.increment(Visits.UNMATCHED, chatRows.length - matched.length);

    Period period = Grain.DAY.of(day);
    long[] seconds = localSeconds.select(rows).values();
    int[] hours =
        Arrays.stream(seconds)
            .mapToInt(time -> (int) (Math.floorDiv(time, 3600) - period.start()))
            .toArray();
    ZoneRules rules = zone.getRules();
    Block chats = joined.left().project(Field.names(Columns.VISIT)).select(rows);
    Block texts = joined.right().project(Field.names(Columns.TEXTS)).select(joined.matchesOf(rows));
    task.add(
        table,
        layout.partitionValues(period),
        chats
            .with(texts)
            .with(
                Columns.EPOCH.name(),
                NumberColumn.generate(rows.length, row -> WallTimes.toEpoch(seconds[row], rules)))
            // NULL becomes 0.
            .with(
                Columns.MESSAGES.name(),
                NumberColumn.of(chats.numbers(Columns.MESSAGES.name()).values()))
            .with(Layout.HOUR.name(), HOURS.select(hours))
            .with(
                Layout.QUARTER.name(),
                TextColumn.repeat(layout.value(Layout.QUARTER, period), rows.length)));
  }
}
