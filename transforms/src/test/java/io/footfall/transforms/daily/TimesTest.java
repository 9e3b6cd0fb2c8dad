package io.footfall.transforms.daily;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
  private static final Times TIMES = new Times("t", ZoneId.of("America/New_York"));

  @ParameterizedTest
  @CsvSource({
    "2019-07-01 23:59:59.500, 2019-07-01 23",
    "2019-03-10 02:30:00, 2019-03-10 02",
    "2019-07-01T09:30, 2019-07-01 09",
    "2019-07-01, 2019-07-01 00",
    "20190701, 2019-07-01 00",
    "2019-07-01T09:30:00Z,",
    "2019-07-01 09:30:00+08:00,",
    "2019-02-30,",
    "1970-01-01 08:00:00,",
    "yesterday,",
    "'',"
  })
  void textIsOnTheWallClock(String time, @Nullable String hour) {
    assertThat(hourOf(TextColumn.of(List.of(time)))).isEqualTo(hour);
  }

  @ParameterizedTest
  @CsvSource({
    "1552201199, 2019-03-10 01",
    "1552201200, 2019-03-10 03",
    "1552201200000, 2019-03-10 03",
    "0,",
    "-1,",
    "20190701,",
    "20190701093000,",
    "9223372036854775807,"
  })
  void aNumberIsEpochSecondsOrMilliseconds(long time, @Nullable String hour) {
    assertThat(hourOf(NumberColumn.of(time))).isEqualTo(hour);
  }

  private static @Nullable String hourOf(Column time) {
    Long hour = TIMES.hours(Block.ofSize(1).with("t", time)).value(0);
    return hour == null ? null : new Period(Grain.HOUR, hour).toString();
  }
}
