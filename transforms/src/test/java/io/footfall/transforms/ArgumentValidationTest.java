package io.footfall.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.compare.CompareRows;
import io.footfall.transforms.count.CountDistinct;
import io.footfall.transforms.count.Cube;
import io.footfall.transforms.count.Cube.Grouping;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hbase.HBaseTable;
import io.footfall.transforms.hbase.ReadCells;
import io.footfall.transforms.join.Join;
import io.footfall.transforms.task.Gather;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.testing.Pipelines;
import io.footfall.transforms.text.Delimited;
import io.footfall.transforms.text.ReadLines;
import io.footfall.transforms.text.TextFile;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Each case is an invalid call, and the text with which its message names the parameter and value.
 */
class ArgumentValidationTest {
  private static final Field ID = Field.bigint("id", "");
  private static final Field NAME = Field.string("name", "");
  private static final LocalDate DAY = LocalDate.of(2019, 7, 2);
  private static final Set<Grain> DAYS = Set.of(Grain.DAY);
  private static final List<String> USER = List.of("user");
  private static final List<Grouping> TOTAL = List.of(Grouping.by());

  @TestFactory
  Stream<DynamicTest> blocks() {
    Block block = Block.of(List.of(ID, NAME), List.of(List.of(1, "ann")));
    return Stream.of(
        rejects(
            "id of type bigint needs a 64-bit integer, but the value is the String '5'",
            () -> blockOf(ID, "5")),
        rejects("the Double '2.9'", () -> blockOf(ID, 2.9)),
        rejects("the Double 'NaN'", () -> blockOf(ID, Double.NaN)),
        rejects("the BigInteger '18446744073709551616'", () -> blockOf(ID, BigInteger.TWO.pow(64))),
        rejects(
            "name of type string needs a String, but the value is the Integer '5'",
            () -> blockOf(NAME, 5)),
        rejects("each of [id], but is [1, 2]", () -> Block.of(List.of(ID), List.of(List.of(1, 2)))),
        rejects("each of [id], but is []", () -> Block.of(List.of(ID), List.of(List.of()))),
        rejects("fields contains id twice", () -> Block.of(List.of(ID, ID), List.of())),
        rejects("rows must not be negative, but is -1", () -> Block.ofSize(-1)),
        rejects("blocks must not be empty", () -> Block.concat(List.of())),
        rejects("[id] and [id, name]", () -> Block.concat(List.of(blockOf(ID, 1), block))),
        rejects("no column city", () -> block.column("city")),
        rejects("id holds integers", () -> block.text("id")),
        rejects("name holds text", () -> block.numbers("name")),
        rejects("parts must be positive, but is 0", () -> block.hashPartition(List.of("id"), 0)),
        rejects("source must not be null", () -> new Batch(null, "group", block)),
        rejects("name must not be null", () -> Field.string(null, "")),
        rejects("hiveName must not be blank", () -> Field.Type.of("")));
  }

  @TestFactory
  Stream<DynamicTest> counts() {
    Cube cube = new Cube("hour", DAYS, USER, TOTAL);
    Cube hourly = new Cube("hour", Set.of(Grain.HOUR), USER, TOTAL);
    return Stream.of(
        rejects(
            "2019-07 of grain MONTH, but the cube has only [DAY]",
            () -> CountDistinct.of(cube, List.of(Grain.MONTH.of(DAY)))),
        rejects(
            "periods contains the hour 2019-07-02 00",
            () -> CountDistinct.of(hourly, List.of(Grain.HOUR.of(DAY)))),
        rejects(
            "rowsPerDay of 2019-07-02 must not be negative, but is -1",
            () -> CountDistinct.of(cube, List.of()).withRowsPerDay(Map.of(DAY, -1L))),
        rejects("hour must not be blank", () -> new Cube("", DAYS, USER, TOTAL)),
        rejects("grains must not be empty", () -> new Cube("hour", Set.of(), USER, TOTAL)),
        rejects("counted must not be empty", () -> new Cube("hour", DAYS, List.of(), TOTAL)),
        rejects(
            "counted contains user twice",
            () -> new Cube("hour", DAYS, List.of("user", "user"), TOTAL)),
        rejects("groupings must not be empty", () -> new Cube("hour", DAYS, USER, List.of())),
        rejects("dimensions contains city twice", () -> Grouping.by("city", "city")),
        rejects("result column, but is $period", () -> Grouping.by(Cube.PERIOD)),
        rejects(
            "first hour of a MONTH, but is 433896, on 2019-07-02",
            () -> new Period(Grain.MONTH, Period.hourOf(DAY))));
  }

  @TestFactory
  Stream<DynamicTest> joinsAndTasks() {
    Join.Side left = new Join.Side("left", List.of(ID, NAME));
    Join.Side right = new Join.Side("right", List.of(ID));
    return Stream.of(
        rejects("integer column of left, but is name", () -> Join.on("name", left, right)),
        rejects("integer column of left, but is city", () -> Join.on("city", left, right)),
        rejects("both have left", () -> Join.on("id", left, left)),
        rejects(
            "must be left or right, but is other",
            () -> runOnOtherSource(Join.on("id", left, right))),
        rejects(
            "must be a or one of [b], but is other",
            () -> runOnOtherSource(CompareRows.of("a", List.of("b"), 1))),
        rejects("actual must not be empty", () -> CompareRows.of("a", List.of(), 1)),
        rejects("actual must not contain expected, a", () -> CompareRows.of("a", List.of("a"), 1)),
        rejects("parts must be positive, but is -1", () -> CompareRows.of("a", List.of("b"), -1)),
        rejects("key [id] and summed [id]", () -> Gather.sums(List.of("id"), List.of("id"))),
        rejects(
            "tasks must be positive, but is 0", () -> Spread.over(0, List.of(1), Integer.class)),
        rejects("perTask must be positive, but is 0", () -> Spread.tasksFor(1, 0)));
  }

  @TestFactory
  Stream<DynamicTest> readers() {
    ReadCells cells = ReadCells.of(new HBaseTable("quorum", "events", "log"), USER);
    return Stream.of(
        rejects("family must not be blank", () -> new HBaseTable("quorum", "events", "")),
        rejects(
            "qualifier must be one of [user], but is kind",
            () -> cells.where("kind", Set.of("click"))),
        rejects("values must not be empty", () -> cells.where("user", Set.of())),
        rejects(
            "user already has a condition",
            () -> cells.where("user", Set.of("a")).where("user", Set.of("b"))),
        rejects("they are 'b' and 'a'", () -> new ReadCells.KeyRange("b", "a")),
        rejects(
            "ranges must be sorted and disjoint",
            () ->
                cells.within(
                    List.of(new ReadCells.KeyRange("a", "c"), new ReadCells.KeyRange("b", "d")))),
        rejects("slots must be positive, but is 0", () -> ReadLines.of(List.of(), 0)),
        rejects("bytes must not be negative, but is -1", () -> new TextFile("file:/a.log", -1)),
        rejects("separator must be a byte or NONE, but is 8364", () -> Delimited.forHive('€')));
  }

  private static DynamicTest rejects(String expectedMessage, ThrowingCallable call) {
    return dynamicTest(
        expectedMessage,
        () ->
            assertThatThrownBy(call)
                .satisfies(thrown ->
                    assertThat(
                            FootfallException.find(thrown, IllegalArgumentException.class)
                                .orElseThrow())
                        .hasMessageContaining(expectedMessage)));
  }

  private static Block blockOf(Field field, Object value) {
    return Block.of(List.of(field), List.of(List.of(value)));
  }

  private static <T> void runOnOtherSource(
      PTransform<PCollection<Batch>, PCollection<T>> transform) {
    Pipelines.run(
        Pipelines.batches(Pipeline.create(), List.of(new Batch("other", "group", blockOf(ID, 1))))
            .apply(transform));
  }
}
