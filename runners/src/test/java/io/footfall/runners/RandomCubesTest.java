package io.footfall.runners;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.CubeFixture.Order;
import io.footfall.runners.CubeFixture.TimeType;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any cube counts as DuckDB does. {@code -Dfootfall.cubes=100} tries more of them. */
@Tag("slow")
class RandomCubesTest {
  /** The last two are in one ISO week, and in two years. */
  private static final List<LocalDate> DAYS =
      Stream.of("2019-12-29", "2019-12-31", "2020-01-01").map(LocalDate::parse).toList();

  private static final List<@Nullable String> TEXTS =
      Arrays.asList(
          null, "", "abc", "ABC", "abc ", "null", "\\N", "-1", "北京😀", "a\t'b\n\\", "</script>");
  private static final List<@Nullable Long> NUMBERS =
      Arrays.asList(null, 0L, -1L, 2L, Long.MAX_VALUE);
  private static final List<List<String>> GROUPINGS =
      List.of(
          List.of(),
          List.of("city"),
          List.of("channel"),
          List.of("channel", "city"),
          List.of("user_id"));

  /** Every four in a row are from MySQL and from Hive, loaded whole and day by day. */
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("footfall.cubes", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyCubeCountsAsDuckDbDoes(int seed) throws IOException, SQLException {
    Random random = new Random(new Random(seed).nextLong());
    List<Order> orders =
        Stream.generate(() -> order(random)).limit(40 + random.nextInt(100)).toList();
    TimeType times = List.of(TimeType.values()).get(seed % TimeType.values().length);
    Map<String, String> distinct = new TreeMap<>();
    pickSubset(List.of("user_id", "device_id", "city"), random)
        .forEach(column -> distinct.put(column + "_count", column));
    try (CubeFixture cubeFixture = new CubeFixture()) {
      cubeFixture.count(
          pickSubset(List.of("hour", "day", "week", "month", "quarter", "year"), random),
          distinct,
          pickSubset(GROUPINGS, random));
      if (seed % 2 == 0) {
        cubeFixture.createMySqlSource(orders, times, random.nextBoolean());
      } else {
        cubeFixture.writeHiveSource(
            orders.stream().collect(groupingBy(order -> "a/" + random.nextInt(3))), times);
      }

      if (seed % 4 < 2) {
        cubeFixture.fixture.runSuccessfully("cube orders --all");
      } else {
        shuffle(DAYS, random)
            .forEach(day -> cubeFixture.fixture.runSuccessfully("cube orders --date " + day));
      }

      cubeFixture.assertCounts(orders);
      assertThat(cubeFixture.readStoredRows("rejected_rows"))
          .hasSize((int) orders.stream().filter(order -> order.time() == null).count());
    }
  }

  private static Order order(Random random) {
    LocalTime time =
        pickOne(
            List.of(
                LocalTime.MIDNIGHT,
                LocalTime.parse("23:59:59.500"),
                LocalTime.ofSecondOfDay(random.nextInt(86_400))),
            random);
    return new Order(
        random.nextInt(8) == 0 ? null : pickOne(DAYS, random).atTime(time),
        random.nextBoolean() ? pickOne(TEXTS, random) : "user " + random.nextInt(20),
        random.nextBoolean() ? pickOne(NUMBERS, random) : Long.valueOf(random.nextInt(20)),
        pickOne(TEXTS, random),
        pickOne(NUMBERS, random));
  }

  private static <T extends @Nullable Object> T pickOne(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> List<T> pickSubset(List<T> choices, Random random) {
    return shuffle(choices, random).subList(random.nextInt(choices.size()), choices.size());
  }

  private static <T> List<T> shuffle(List<T> choices, Random random) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, random);
    return shuffled;
  }
}
