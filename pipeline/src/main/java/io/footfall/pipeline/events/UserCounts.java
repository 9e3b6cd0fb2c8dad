package io.footfall.pipeline.events;

import io.footfall.transforms.aggregate.DistinctCountLayout;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.count.Cube;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * The layout of the counts of users: by platform, then by platform and browser.
 *
 * @param activeEvents the events that make a user active; all, if it is empty
 */
record UserCounts(Set<String> activeEvents) implements DistinctCountLayout {

  private static final String HOUR = "$hour";
  private static final String PLATFORM = Event.PLATFORM.name();
  private static final String BROWSER = Event.BROWSER.name();
  private static final String VERSION = Event.VERSION.name();

  private static final Cube CUBE =
      new Cube(
          HOUR,
          Set.of(Grain.DAY, Grain.SUNDAY_WEEK, Grain.MONTH, Grain.QUARTER, Grain.YEAR),
          Field.names(Star.USERS),
          List.of(
              Cube.Grouping.by(),
              Cube.Grouping.by(PLATFORM),
              Cube.Grouping.by(BROWSER),
              Cube.Grouping.by(PLATFORM, BROWSER),
              Cube.Grouping.by(BROWSER, VERSION),
              Cube.Grouping.by(PLATFORM, BROWSER, VERSION)));

  @Override
  public Cube cube() {
    return CUBE;
  }

  @Override
  public List<Field> inputFields() {
    return List.of(
        Event.USER, Event.PLATFORM, Event.BROWSER, Event.VERSION, Event.NAME, EventTables.DAY);
  }

  /** A row's user is in the column of each measure that its event counts for. */
  @Override
  public Block toCubeRows(Block events, Set<LocalDate> hourlyDays) {
    TextColumn users = events.text(Event.USER.name());
    TextColumn names = events.text(Event.NAME.name());
    TextColumn days = events.text(EventTables.DAY.name());
    long[] hours = new long[days.dictionary().size()];
    Arrays.setAll(hours, code -> Period.hourOf(LocalDate.parse(days.dictionary().string(code))));
    return events
        .with(HOUR, NumberColumn.of(hours).select(days.codes()))
        .with(
            Star.ACTIVE.name(),
            activeEvents.isEmpty() ? users : users.onlyWhere(names.matches(activeEvents::contains)))
        .with(Star.NEW.name(), users.onlyWhere(names.matches(Event.FIRST_VISIT::equals)));
  }

  /**
   * A platform or version that is itself called {@code all} counts only towards the total of that
   * name.
   */
  @Override
  public List<Block> toResultRows(Block counts, int[] rowIndexes) {
    IntPredicate isAmbiguous =
        counts
            .text(PLATFORM)
            .matches(Event.ALL::equals)
            .or(counts.text(VERSION).matches(Event.ALL::equals));
    Block rows = counts.select(Arrays.stream(rowIndexes).filter(isAmbiguous.negate()).toArray());
    for (String name : List.of(PLATFORM, VERSION)) {
      rows = rows.with(name, rows.text(name).replace(rows.text(name)::isNull, Event.ALL));
    }
    for (Field measure : Star.USERS) {
      rows = rows.with(measure.name(), rows.column(Cube.countOf(measure.name())));
    }
    IntPredicate isAnyBrowser = rows.text(BROWSER)::isNull;
    return List.of(rows.filter(isAnyBrowser), rows.filter(isAnyBrowser.negate()));
  }
}
