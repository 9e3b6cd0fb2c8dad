package io.footfall.pipeline.visits;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LayoutTest {
  private static final LocalDate DAY = LocalDate.of(2019, 7, 1);

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          QUARTERLY, HOUR,    1, 2019-07-01 09, 09, 3,  2019/3/07/01
          QUARTERLY, DAY,     2, 2019-07-01,    -1, 3,  2019/3/07/01
          QUARTERLY, MONTH,   3, 2019-07,       -1, 3,  2019/3/07/-1
          QUARTERLY, QUARTER, 4, 2019_3,        -1, 3,  2019/3/-1/-1
          QUARTERLY, YEAR,    5, 2019,          -1, -1, 2019/-1/-1/-1
          MONTHLY,   HOUR,    1, 2019-07-01 09, 09, 3,  2019/07/01
          MONTHLY,   MONTH,   3, 2019-07,       -1, 3,  2019/07/-1
          MONTHLY,   QUARTER, 4, 2019-Q3,       -1, 3,  2019/-1/-1
          MONTHLY,   YEAR,    5, 2019,          -1, -1, 2019/-1/-1
          """)
  void aPeriodIsSpelledAsExistingWarehousesSpellIt(
      Layout layout,
      Grain grain,
      String type,
      String time,
      String hour,
      String quarter,
      String partition) {
    Period period = grain == Grain.HOUR ? new Period(grain, Period.hourOf(DAY) + 9) : grain.of(DAY);

    assertThat(
            Stream.of(Layout.TIME_TYPE, Layout.TIME, Layout.HOUR, Layout.QUARTER)
                .map(field -> layout.value(field, period)))
        .containsExactly(type, time, hour, quarter);
    assertThat(String.join("/", layout.partitionValues(period))).isEqualTo(partition);
  }

  @Test
  void aDayTouchesItsMonthQuarterAndYear() {
    assertThat(listPartitions(Layout.QUARTERLY))
        .hasToString("[2019-07-01, 2019-07, 2019-Q3, 2019]");
    assertThat(listPartitions(Layout.MONTHLY)).hasToString("[2019-07-01, 2019-07, 2019]");
  }

  @Test
  void theMonthlyLayoutKeepsAllFourQuartersWithTheirYear() {
    assertThat(Layout.MONTHLY.periodsIn(Grain.YEAR.of(DAY)))
        .map(Period::toString)
        .containsExactlyInAnyOrder("2019", "2019-Q1", "2019-Q2", "2019-Q3", "2019-Q4");
    assertThat(Layout.QUARTERLY.periodsIn(Grain.YEAR.of(DAY))).containsExactly(Grain.YEAR.of(DAY));
  }

  @ParameterizedTest
  @EnumSource
  void aDaysPartitionHoldsTheDayAndItsHours(Layout layout) {
    assertThat(layout.periodsIn(Grain.DAY.of(DAY)))
        .map(Period::toString)
        .hasSize(25)
        .contains("2019-07-01", "2019-07-01 00", "2019-07-01 23");
  }

  @Test
  void aPartitionNamesItsDayWithOrWithoutLeadingZeros() {
    assertThat(Layout.QUARTERLY.dayOf(List.of("2019", "3", "7", "1"))).contains(DAY);
    assertThat(Layout.MONTHLY.dayOf(List.of("2019", "07", "01"))).contains(DAY);
    assertThat(Layout.MONTHLY.dayOf(List.of("2019", "07", "-1"))).isEmpty();
    assertThat(Layout.MONTHLY.dayOf(List.of("__HIVE_DEFAULT_PARTITION__", "07", "01"))).isEmpty();
  }

  private static Set<Period> listPartitions(Layout layout) {
    return Layout.GRAINS.stream()
        .map(grain -> layout.partitionOf(grain.of(DAY)))
        .collect(toCollection(TreeSet::new));
  }
}
