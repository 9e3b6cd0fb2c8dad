package io.footfall.transforms.count;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/**
 * What to count: for each grain and grouping, SQL's {@code count(distinct ...)} of each counted
 * column. NULL is not counted, strings compare byte for byte, and NULL is a dimension value like
 * any other.
 *
 * <pre>{@code
 * new Cube("hour", Set.of(Grain.DAY, Grain.MONTH), List.of("user", "device"),
 *     List.of(Grouping.by(), Grouping.by("city"), Grouping.by("city", "channel").where("paid")));
 * }</pre>
 *
 * @param hour the column that holds each row's hour, counted as {@link Period#start} is
 * @param countsRows whether results have SQL's {@code count(*)} too, in {@link #ROWS}
 */
public record Cube(
    String hour,
    Set<Grain> grains,
    List<String> counted,
    List<Grouping> groupings,
    boolean countsRows)
    implements Serializable {
  /** The result column that holds the number of rows, in a cube {@link #withRowCount}. */
  public static final String ROWS = "$rows";

  /** The result column that holds the position of a row's grouping in {@link #groupings}. */
  public static final String GROUPING = "$grouping";

  /** The result column that holds a row's period: read it with {@link #period}. */
  public static final String PERIOD = "$period";

  private static final List<Grain> GRAINS = List.of(Grain.values());

  /**
   * A {@code group by}, of any number of dimensions.
   *
   * @param condition a column of numbers, where only rows that hold at least 1 count
   */
  public record Grouping(List<String> dimensions, @Nullable String condition)
      implements Serializable {

    public Grouping {
      dimensions = Arguments.checkDistinct("dimensions", dimensions);
      dimensions.forEach(name -> checkInputColumn("Each of dimensions", name));
      if (condition != null) {
        checkInputColumn("condition", condition);
      }
    }

    public static Grouping by(String... dimensions) {
      return new Grouping(Arrays.asList(dimensions), null);
    }

    public Grouping where(String condition) {
      return new Grouping(dimensions, Arguments.checkNotNull("condition", condition));
    }

    int[] rowsOf(Block block) {
      if (condition == null) {
        return block.allRows();
      }
      long[] values = block.numbers(condition).values();
      int[] rows = new int[values.length];
      int matchCount = 0;
      for (int row = 0; row < values.length; row++) {
        rows[matchCount] = row;
        matchCount += values[row] >= 1 ? 1 : 0;
      }
      return Arrays.copyOf(rows, matchCount);
    }
  }

  public Cube {
    checkInputColumn("hour", hour);
    grains = Set.copyOf(Arguments.checkNotEmpty("grains", grains));
    counted = Arguments.checkNames("counted", counted);
    counted.forEach(name -> checkInputColumn("Each of counted", name));
    groupings = Arguments.checkNotEmpty("groupings", groupings);
  }

  private static void checkInputColumn(String parameter, String name) {
    Arguments.checkNotBlank(parameter, name);
    Validate.isTrue(
        !Set.of(ROWS, GROUPING, PERIOD).contains(name) && !name.startsWith(countOf("")),
        "%s must not be the name of a result column, but is %s",
        parameter,
        name);
  }

  public Cube(String hour, Set<Grain> grains, List<String> counted, List<Grouping> groupings) {
    this(hour, grains, counted, groupings, false);
  }

  public Cube withRowCount() {
    return new Cube(hour, grains, counted, groupings, true);
  }

  /** Rows are counted along with the first counted column, and so only once. */
  boolean countsRowsWith(List<String> columns) {
    return countsRows && columns.contains(counted.getFirst());
  }

  /** The columns of results that add up over buckets. */
  List<String> measures() {
    return Stream.concat(
            counted.stream().map(Cube::countOf), Stream.of(ROWS).filter(rows -> countsRows))
        .toList();
  }

  /** The period that a value of the {@link #PERIOD} column stands for. */
  public static Period period(long code) {
    return new Period(
        GRAINS.get(Math.floorMod(code, GRAINS.size())), Math.floorDiv(code, GRAINS.size()));
  }

  static long code(Period period) {
    return period.start() * GRAINS.size() + GRAINS.indexOf(period.grain());
  }

  /** The result column that holds the count of a counted column. */
  public static String countOf(String counted) {
    return "$count:" + counted;
  }

  /** Every dimension. In a result, those that a row is not grouped by are NULL. */
  public List<String> dimensions() {
    return groupings.stream().flatMap(grouping -> grouping.dimensions.stream()).distinct().toList();
  }

  /** The columns that counting {@code columns} needs. */
  List<String> inputsFor(List<String> columns) {
    Set<String> inputs = new LinkedHashSet<>(columns);
    inputs.add(hour);
    inputs.addAll(dimensions());
    groupings.stream().map(Grouping::condition).filter(Objects::nonNull).forEach(inputs::add);
    return List.copyOf(inputs);
  }

  /** The columns that identify a result row. */
  List<String> resultKey() {
    return Stream.concat(Stream.of(GROUPING, PERIOD), dimensions().stream()).toList();
  }
}
