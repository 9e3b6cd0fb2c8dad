package io.footfall.transforms.count;

import static io.footfall.transforms.testing.BeamRows.createRows;
import static io.footfall.transforms.testing.BeamRows.rowOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.testing.Pipelines;
import io.footfall.transforms.time.Grain;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.values.Row;

/** Compares random counts of rows with DuckDB's {@code count(DISTINCT ...)}. */
class CountDistinctFieldsPropertyTest {
  private record TestColumn(String name, FieldType type, String duckDbType, List<Object> values) {}

  private static final List<TestColumn> COLUMNS =
      List.of(
          new TestColumn(
              "label", FieldType.STRING, "VARCHAR", List.of("", "a", "A", "a ", "null", "北京😀")),
          new TestColumn(
              "id",
              FieldType.INT64,
              "BIGINT",
              LongStream.range(-2, 30).<Object>mapToObj(id -> id).toList()),
          new TestColumn("flag", FieldType.BOOLEAN, "BOOLEAN", List.of(true, false)),
          new TestColumn(
              "ratio",
              FieldType.DOUBLE,
              "DOUBLE",
              List.of(0.0, -0.0, 0.1, Double.NaN, Double.NEGATIVE_INFINITY)),
          new TestColumn(
              "price",
              FieldType.DECIMAL,
              "DECIMAL(9,3)",
              Stream.of("1", "1.0", "1.00", "100", "0.00", "0", "-0.125")
                  .<Object>map(BigDecimal::new)
                  .toList()),
          new TestColumn(
              "birthday",
              FieldType.logicalType(SqlTypes.DATE),
              "DATE",
              List.of(LocalDate.of(1969, 12, 31), LocalDate.of(2000, 2, 29))));

  /** Near the epoch, a change of daylight saving time, a leap day and a year's end. */
  private static final List<Instant> TIMES =
      Stream.of("1969-12-31", "2019-09-30", "2019-11-03", "2019-12-29", "2019-12-31", "2020-02-29")
          .map(day -> Instant.parse(day + "T00:00:00Z"))
          .toList();

  private static final Schema SCHEMA =
      Stream.concat(
              Stream.of(
                  Schema.Field.nullable("seen_at", FieldType.logicalType(SqlTypes.TIMESTAMP))),
              COLUMNS.stream().map(column -> Schema.Field.nullable(column.name(), column.type())))
          .collect(Schema.toSchema());

  @Property(seed = "16", tries = 15, shrinking = ShrinkingMode.OFF)
  void countsAsDuckDbDoes(@ForAll long seed) throws SQLException {
    Random random = new Random(seed);
    List<String> names = COLUMNS.stream().map(TestColumn::name).toList();
    List<String> counted = sample(names, 1 + random.nextInt(3), random);
    List<Grain> grains = sample(List.of(Grain.values()), 1 + random.nextInt(3), random);
    List<String> dimensions = sample(names, 3, random);
    List<List<String>> sets =
        sample(
            List.of(
                List.of(),
                dimensions.subList(0, 1),
                dimensions.subList(1, 2),
                dimensions.subList(1, 3)),
            2,
            random);
    ZoneId zone =
        ZoneId.of(
            sample(List.of("UTC", "America/New_York", "Asia/Kathmandu"), 1, random).getFirst());
    Row[] rows =
        Stream.generate(() -> generateRow(random))
            .limit(1 + random.nextInt(200))
            .toArray(Row[]::new);

    List<Row> counts =
        Pipelines.run(
            createRows(Pipeline.create(), SCHEMA, rows)
                .apply(
                    CountDistinct.ofFields(counted.toArray(String[]::new))
                        .withTimeField("seen_at")
                        .withZone(zone)
                        .withGrains(grains.toArray(Grain[]::new))
                        .withGroupingSets(sets.get(0), sets.get(1))
                        .withRowCount()
                        .withRowsPerBucket(10 + random.nextInt(100))));

    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute("SET threads = 1");
      statement.execute(
          COLUMNS.stream()
              .map(column -> column.name() + " " + column.duckDbType())
              .collect(joining(", ", "CREATE TABLE input (seen_at TIMESTAMP, ", ")")));
      statement.execute(
          Stream.of(rows)
              .map(row -> formatTuple(row, zone))
              .collect(joining(", ", "INSERT INTO input VALUES ", "")));
      List<String> expected = new ArrayList<>();
      for (Grain grain : grains) {
        for (int setIndex = 0; setIndex < sets.size(); setIndex++) {
          expected.addAll(runQuery(statement, buildQuery(grain, sets, setIndex, counted)));
        }
      }
      assertThat(counts.stream().map(row -> formatValues(row.getValues())).sorted().toList())
          .isEqualTo(expected.stream().sorted().toList());
    }
  }

  private static String buildQuery(
      Grain grain, List<List<String>> sets, int setIndex, List<String> counted) {
    String start =
        grain == Grain.SUNDAY_WEEK
            ? "date_trunc('day', seen_at) - to_days(dayofweek(seen_at)::INT)"
            : "date_trunc('" + grain + "', seen_at)";
    List<String> select =
        new ArrayList<>(
            List.of(
                "'" + grain + "'",
                "strftime(" + start + ", '%Y-%m-%dT%H:%M')",
                setIndex + "::INT"));
    sets.stream()
        .flatMap(List::stream)
        .distinct()
        .forEach(name -> select.add(sets.get(setIndex).contains(name) ? name : "NULL"));
    counted.forEach(name -> select.add("count(DISTINCT " + name + ")"));
    return "SELECT " + String.join(", ", select) + ", count(*) FROM input GROUP BY ALL";
  }

  private static List<String> runQuery(Statement statement, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        List<Object> values = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          values.add(result.getObject(column));
        }
        rows.add(formatValues(values));
      }
    }
    return rows;
  }

  /** Either engine may return any of several equal numbers for a group. */
  private static String formatValues(List<Object> values) {
    return values.stream()
        .map(value ->
            switch (value) {
              case null -> "NULL";
              case BigDecimal decimal -> decimal.stripTrailingZeros().toPlainString();
              case Double number -> Double.toString(number + 0.0);
              default -> "'" + value + "'";
            })
        .collect(joining(" "));
  }

  private static String formatTuple(Row row, ZoneId zone) {
    return row.getValues().stream()
        .map(value ->
            switch (value) {
              case null -> "NULL";
              case Instant instant ->
                  "'" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(instant.atZone(zone)) + "'";
              default -> "'" + value + "'";
            })
        .collect(joining(", ", "(", ")"));
  }

  private static Row generateRow(Random random) {
    List<Object> values = new ArrayList<>();
    values.add(sample(TIMES, 1, random).getFirst().plusSeconds(random.nextInt(30 * 3600)));
    COLUMNS.forEach(column -> values.add(sample(column.values(), 1, random).getFirst()));
    values.replaceAll(value -> random.nextInt(8) == 0 ? null : value);
    return rowOf(SCHEMA, values.toArray());
  }

  private static <T> List<T> sample(List<T> choices, int size, Random random) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, random);
    return List.copyOf(shuffled.subList(0, size));
  }
}
