package io.footfall.transforms.daily;

import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Maps a day to the values of its partition, and back. */
public interface DayNaming extends Serializable {
  List<String> valuesOf(LocalDate day);

  /** Empty if {@code values} name no day. */
  Optional<LocalDate> dayOf(List<String> values);

  /** One partition key that holds the date {@code offsetDays} after the day of its rows. */
  record Iso(int offsetDays) implements DayNaming {
    /** Names a partition for the day of its rows. */
    public static final DayNaming SAME_DAY = new Iso(0);

    @Override
    public List<String> valuesOf(LocalDate day) {
      return List.of(day.plusDays(offsetDays).toString());
    }

    @Override
    public Optional<LocalDate> dayOf(List<String> values) {
      try {
        return Optional.of(LocalDate.parse(values.getFirst()).minusDays(offsetDays));
      } catch (DateTimeException e) {
        return Optional.empty();
      }
    }
  }
}
