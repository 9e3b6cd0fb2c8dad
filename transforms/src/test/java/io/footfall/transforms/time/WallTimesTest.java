package io.footfall.transforms.time;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.block.TextColumn;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WallTimesTest {
  private static final DateTimeFormatter MYSQL =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final List<ZoneId> ZONES =
      Stream.of("Asia/Shanghai", "America/New_York", "Australia/Lord_Howe", "Pacific/Apia")
          .map(ZoneId::of)
          .toList();

  @Property(seed = "1")
  void everyDatetimeOfMySqlIsReadAsJavaTimeReadsIt(
      @ForAll @LongRange(min = -30_610_224_000L, max = 253_402_300_799L) long seconds) {
    LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);

    assertThat(WallTimes.seconds(column(time.format(MYSQL))).value(0)).isEqualTo(seconds);
    assertThat(WallTimes.day(seconds)).isEqualTo(time.toLocalDate().toEpochDay());
  }

  @Property(seed = "2")
  void utcIsShownOnTheWallOfAZoneWithItsFraction(@ForAll @IntRange(min = 1) int seconds) {
    Instant instant = Instant.ofEpochSecond(seconds);
    TextColumn utc = column(instant.atZone(ZoneOffset.UTC).format(MYSQL) + ".250");

    for (ZoneId zone : ZONES) {
      assertThat(WallTimes.fromUtc(utc, zone.getRules()).value(0))
          .isEqualTo(instant.atZone(zone).format(MYSQL) + ".250");
    }
  }

  @Test
  void skippedAndRepeatedTimesGetTheInstantThatJavaTimeGivesThem() {
    LocalDateTime end = LocalDateTime.of(2012, 1, 2, 0, 0);
    for (ZoneId zone : ZONES) {
      for (LocalDateTime time = end.minusYears(1);
          time.isBefore(end);
          time = time.plusMinutes(30)) {
        assertThat(WallTimes.toEpoch(time.toEpochSecond(ZoneOffset.UTC), zone.getRules()))
            .isEqualTo(time.atZone(zone).toEpochSecond());
      }
    }
  }

  @Test
  void theLastFractionOfADayIsNotRoundedIntoTheNext() {
    assertThat(WallTimes.seconds(column("2019-07-01 23:59:59.500")).value(0))
        .isEqualTo(Instant.parse("2019-07-01T23:59:59Z").getEpochSecond());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0000-00-00 00:00:00",
        "2019-07-00 10:00:00",
        "2019-02-29 10:00:00",
        "2019-13-01 10:00:00",
        "2019-07-01 24:00:00",
        "2019-07-01 10:60:00",
        "2019-07-01 10:00:60",
        "",
        "some time last summer"
      })
  void whatIsNoTimeIsNull(String text) {
    assertThat(WallTimes.seconds(column(text)).value(0)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "0000-00-00 00:00:00,",
    "2019-00-00 00:00:00.000,",
    ",",
    "2019-07-01 09:00:00.000000, 2019-07-01 09:00:00",
    "2019-07-01 09:00:00.500, 2019-07-01 09:00:00.500",
    "2019-07-01 09:00:00, 2019-07-01 09:00:00"
  })
  void tidyingDropsZeroDatesAndZeroFractions(String stored, String normalize) {
    assertThat(WallTimes.normalize(column(stored)).value(0)).isEqualTo(normalize);
  }

  private static TextColumn column(String time) {
    return TextColumn.repeat(time, 1);
  }
}
