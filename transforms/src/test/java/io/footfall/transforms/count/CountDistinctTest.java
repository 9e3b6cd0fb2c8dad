package io.footfall.transforms.count;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockCoder;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.count.Cube.Grouping;
import io.footfall.transforms.testing.Pipelines;
import io.footfall.transforms.testing.Row;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class CountDistinctTest {
  private static final List<Field> FIELDS =
      List.of(
          Field.bigint("hours", ""),
          Field.string("visitor", ""),
          Field.bigint("device", ""),
          Field.string("area", ""),
          Field.bigint("channel", ""),
          Field.bigint("messages", ""));
  private static final List<String> TEXTS =
      Arrays.asList(null, "", "abc", "ABC", "abc ", "null", "\\N", "-1", "北京😀");
  private static final List<Long> NUMBERS = Arrays.asList(null, 0L, 1L, -1L, 2L, Long.MAX_VALUE);

  /** ISO week 2020-W01 starts in 2019. */
  private static final List<LocalDate> DAYS =
      Stream.of(
              "2019-09-30",
              "2019-10-01",
              "2019-12-29",
              "2019-12-30",
              "2019-12-31",
              "2020-01-01",
              "2020-02-29")
          .map(LocalDate::parse)
          .toList();

  private static final LocalDate DAY = DAYS.get(0);
  private static final Cube FULL_CUBE =
      new Cube(
              "hours",
              Set.of(Grain.values()),
              List.of("visitor", "device"),
              List.of(
                  Grouping.by(),
                  Grouping.by("area"),
                  Grouping.by("channel"),
                  Grouping.by("area", "channel"),
                  Grouping.by().where("messages"),
                  Grouping.by("visitor").where("messages")))
          .withRowCount();

  @Property(seed = "1", tries = 20, shrinking = ShrinkingMode.OFF)
  void anyCubeCountsAsDuckDbDoes(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    Cube cube =
        new Cube(
            "hours",
            Set.copyOf(randomSubset(List.of(Grain.values()), random)),
            randomSubset(FULL_CUBE.counted(), random),
            randomSubset(FULL_CUBE.groupings(), random),
            random.nextBoolean());
    List<Row> rows = generateVisits(random, 1 + random.nextInt(300));

    assertCountsAsDuckDb(
        Pipeline.create(),
        cube,
        randomSubset(
            periodsOf(DAYS).stream()
                .filter(period ->
                    cube.grains().contains(period.grain())
                        || (period.grain() == Grain.DAY && cube.grains().contains(Grain.HOUR)))
                .toList(),
            random),
        splitIntoBlocks(rows, 1 + random.nextInt(4)),
        20 + random.nextInt(150));
  }

  @Test
  void manyBucketsAddUpToTheExactCounts(TestPipeline pipeline) throws SQLException {
    assertCountsAsDuckDb(
        pipeline,
        FULL_CUBE,
        periodsOf(DAYS),
        splitIntoBlocks(generateVisits(new Random(1), 600), 3),
        40);
  }

  @Test
  void daysThatArriveInOneBlockEachAreExact(TestPipeline pipeline) throws SQLException {
    List<Row> rows = generateVisits(new Random(2), 400);
    List<Block> days =
        DAYS.stream()
            .map(day ->
                Row.block(FIELDS, rows.stream().filter(row -> day.equals(dayOf(row))).toList()))
            .toList();

    assertCountsAsDuckDb(pipeline, FULL_CUBE, periodsOf(DAYS), days, CountDistinct.ROWS_PER_BUCKET);
  }

  @Test
  void daysThatAreSplitOverBlocksAreExact(TestPipeline pipeline) throws SQLException {
    assertCountsAsDuckDb(
        pipeline,
        FULL_CUBE,
        periodsOf(DAYS),
        splitIntoBlocks(generateVisits(new Random(3), 400), 5),
        CountDistinct.ROWS_PER_BUCKET);
  }

  @Test
  void aSkewedValueCountsOncePerGroup(TestPipeline pipeline) throws SQLException {
    Random random = new Random(4);
    List<Row> rows =
        generateVisits(random, 1500).stream()
            .map(row ->
                random.nextInt(10) == 0
                    ? row
                    : Row.of(row.get(0), "crawler", null, row.get(3), row.get(4), row.get(5)))
            .toList();

    assertCountsAsDuckDb(pipeline, FULL_CUBE, periodsOf(DAYS), splitIntoBlocks(rows, 2), 100);
    Cube notByVisitor =
        new Cube(
            "hours",
            FULL_CUBE.grains(),
            FULL_CUBE.counted(),
            List.copyOf(FULL_CUBE.groupings().subList(0, 5)));
    assertCountsAsDuckDb(
        Pipeline.create(),
        notByVisitor.withRowCount(),
        periodsOf(DAYS),
        splitIntoBlocks(rows, 2),
        100);
  }

  @Test
  void comparesBytesAndIgnoresNull(TestPipeline pipeline) {
    long hour = Period.hourOf(DAY);
    Block visits =
        Row.block(
            FIELDS.subList(0, 4),
            Row.of(hour, "abc", 0, ""),
            Row.of(hour, "ABC", 0, ""),
            Row.of(hour, "abc ", 0, ""),
            Row.of(hour + 23, "abc", 0, ""),
            Row.of(hour, null, 0, null),
            Row.of(hour + 24, "tomorrow", 0, ""));
    Cube cube =
        new Cube("hours", Set.of(Grain.DAY), List.of("visitor"), List.of(Grouping.by("area")));

    PCollection<Row> counts =
        pipeline
            .apply(Create.of(visits))
            .apply(CountDistinct.of(cube, List.of(Grain.DAY.of(DAY))))
            .apply(
                FlatMapElements.into(TypeDescriptor.of(Row.class))
                    .via(batch ->
                        Row.in(batch.rows().project(List.of("area", Cube.countOf("visitor"))))));

    PAssert.that(counts).containsInAnyOrder(Row.of("", 3), Row.of(null, 0));
    pipeline.run();
  }

  @Test
  void plansBucketsFromASideInput(TestPipeline pipeline) {
    long hour = Period.hourOf(DAY);
    Block visits =
        Row.block(
            FIELDS.subList(0, 2), Row.of(hour, "ann"), Row.of(hour, "bo"), Row.of(hour + 1, "ann"));
    Cube cube = new Cube("hours", Set.of(Grain.HOUR), List.of("visitor"), List.of(Grouping.by()));
    PCollectionView<Long> rowCount =
        pipeline
            .apply("Row count", Create.of(4 * CountDistinct.ROWS_PER_BUCKET))
            .apply(View.asSingleton());

    PCollection<Row> counts =
        pipeline
            .apply(Create.of(visits))
            .apply(
                CountDistinct.of(cube, List.of(Grain.DAY.of(DAY)))
                    .withRowsPerDay(rowCount, count -> Map.of(DAY, count)))
            .apply(
                FlatMapElements.into(TypeDescriptor.of(Row.class))
                    .via(batch -> Row.in(batch.rows().project(List.of(Cube.countOf("visitor"))))));

    PAssert.that(counts).containsInAnyOrder(Row.of(2), Row.of(1));
    pipeline.run();
  }

  @Test
  void noRowsGiveNoCounts(TestPipeline pipeline) {
    PCollection<Batch> counts =
        pipeline
            .apply(Create.of(Row.block(FIELDS)))
            .apply(CountDistinct.of(FULL_CUBE, periodsOf(DAYS)));

    PAssert.that(Row.withSources(counts)).empty();
    pipeline.run();
  }

  @Test
  void moreRowsThanPlannedFailRatherThanCountTwice(TestPipeline pipeline) {
    Block visit = Row.block(FIELDS, Row.of(Period.hourOf(DAY), "ann", 1, "", 1, 1));
    pipeline
        .apply(Create.of(visit, visit))
        .apply(
            CountDistinct.of(FULL_CUBE, List.of(Grain.DAY.of(DAY)))
                .withRowsPerDay(Map.of(DAY, 1L)));

    assertThatThrownBy(pipeline::run)
        .hasMessageContaining("2019-09-30 has over the planned 1 rows");
  }

  private static void assertCountsAsDuckDb(
      Pipeline pipeline, Cube cube, List<Period> periods, List<Block> blocks, long rowsPerBucket)
      throws SQLException {
    Block all = Block.concat(blocks);
    Map<LocalDate, Long> rowsPerDay = new HashMap<>();
    Row.in(all).stream()
        .map(CountDistinctTest::dayOf)
        .filter(Objects::nonNull)
        .forEach(day -> rowsPerDay.merge(day, 1L, Long::sum));

    List<Batch> results =
        Pipelines.run(
            pipeline
                .apply(Create.of(blocks).withCoder(BlockCoder.of()))
                .apply(CountDistinct.of(cube, periods).withRowsPerDay(rowsPerDay, rowsPerBucket)));

    assertThat(results).extracting(Batch::group).doesNotHaveDuplicates();
    assertThat(sorted(results.stream().flatMap(batch -> asText(cube, batch.rows()))))
        .isEqualTo(sorted(DuckDbCounts.of(cube, periods, all).stream()));
  }

  private static Stream<List<String>> asText(Cube cube, Block results) {
    return IntStream.range(0, results.size())
        .mapToObj(row -> {
          Period period = Cube.period(results.numbers(Cube.PERIOD).values()[row]);
          List<Object> values =
              new ArrayList<>(
                  List.of(
                      period.grain(), period.start(), results.column(Cube.GROUPING).value(row)));
          cube.dimensions().forEach(name -> values.add(results.column(name).value(row)));
          cube.measures().forEach(name -> values.add(results.column(name).value(row)));
          return values.stream().map(value -> Objects.toString(value, null)).toList();
        });
  }

  private static List<String> sorted(Stream<List<String>> rows) {
    return rows.map(row ->
            row.stream()
                .map(value -> value == null ? "NULL" : "'" + value + "'")
                .collect(joining(" ")))
        .sorted()
        .toList();
  }

  private static List<Row> generateVisits(Random random, int count) {
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      long hour =
          Period.hourOf(randomElement(DAYS, random))
              + randomElement(List.of(0, 23, random.nextInt(24)), random);
      rows.add(
          Row.of(
              random.nextInt(50) == 0 ? null : hour,
              random.nextBoolean() ? randomElement(TEXTS, random) : "visitor " + random.nextInt(40),
              random.nextBoolean()
                  ? randomElement(NUMBERS, random)
                  : Long.valueOf(random.nextInt(40)),
              randomElement(TEXTS, random),
              randomElement(NUMBERS, random),
              randomElement(NUMBERS, random)));
    }
    return rows;
  }

  private static LocalDate dayOf(Row row) {
    return row.get(0) instanceof Long hour ? LocalDate.ofEpochDay(hour / 24) : null;
  }

  private static List<Period> periodsOf(List<LocalDate> days) {
    return Stream.of(
            Grain.DAY, Grain.WEEK, Grain.SUNDAY_WEEK, Grain.MONTH, Grain.QUARTER, Grain.YEAR)
        .flatMap(grain -> days.stream().map(grain::of))
        .distinct()
        .toList();
  }

  private static List<Block> splitIntoBlocks(List<Row> rows, int blocks) {
    return IntStream.range(0, blocks)
        .mapToObj(i ->
            Row.block(
                FIELDS, rows.subList(rows.size() * i / blocks, rows.size() * (i + 1) / blocks)))
        .toList();
  }

  private static <T> T randomElement(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> List<T> randomSubset(List<T> choices, Random random) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, random);
    return List.copyOf(shuffled.subList(random.nextInt(choices.size()), choices.size()));
  }
}
