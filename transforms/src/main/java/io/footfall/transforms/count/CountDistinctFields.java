package io.footfall.transforms.count;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.row.RowConverter;
import io.footfall.transforms.row.Schemas;
import io.footfall.transforms.row.ToBlocks;
import io.footfall.transforms.row.ToRows;
import io.footfall.transforms.task.SideInputs;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/**
 * {@link CountDistinct} for any collection with a schema: SQL's {@code count(distinct ...)} for
 * each period and grouping set. Periods and bucket sizes follow from a first pass over the input.
 *
 * <pre>{@code
 * PCollection<Row> counts = visits.apply(
 *     CountDistinct.ofFields("user_id").withTimeField("time").withGrains(DAY, MONTH)
 *         .withGroupingSets(List.of(), List.of("city")));
 * }</pre>
 *
 * <p>The output has {@link #GRAIN}, {@link #PERIOD_START}, {@link #GROUPING_SET}, each dimension,
 * {@code distinct_<field>} for each counted field, and optionally {@link #ROW_COUNT}. A dimension
 * keeps its type, and is NULL where it is not in the row's grouping set.
 */
public final class CountDistinctFields extends PTransform<PCollection<?>, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  /** The output field with the name of the {@link Grain}. */
  public static final String GRAIN = "grain";

  /** The output field with the period's local start time. It is NULL for rows without a time. */
  public static final String PERIOD_START = "period_start";

  /** The output field with the index of the row's set in {@link #withGroupingSets}. */
  public static final String GROUPING_SET = "grouping_set";

  /** The output field that {@link #withRowCount} adds. */
  public static final String ROW_COUNT = "row_count";

  private static final String HOUR_COLUMN = "$hour";

  private final Cube cube;
  private final @Nullable String timeField;
  private final @Nullable ZoneId zone;
  private final long rowsPerBucket;

  private CountDistinctFields(
      Cube cube, @Nullable String timeField, @Nullable ZoneId zone, long rowsPerBucket) {
    this.cube = cube;
    this.timeField = timeField;
    this.zone = zone;
    this.rowsPerBucket = rowsPerBucket;
  }

  static CountDistinctFields of(List<String> fields) {
    Cube cube =
        new Cube(
            HOUR_COLUMN,
            Set.of(Grain.DAY),
            Arguments.checkNames("fields", fields),
            List.of(Cube.Grouping.by()));
    return new CountDistinctFields(cube, null, null, CountDistinct.ROWS_PER_BUCKET);
  }

  /** Required. The field is an instant, {@code SqlTypes.DATETIME} or {@code SqlTypes.DATE}. */
  public CountDistinctFields withTimeField(String timeField) {
    return new CountDistinctFields(
        cube, Arguments.checkNotBlank("timeField", timeField), zone, rowsPerBucket);
  }

  /** The time zone whose calendar assigns instants to periods. The default is UTC. */
  public CountDistinctFields withZone(ZoneId zone) {
    return new CountDistinctFields(
        cube, timeField, Arguments.checkNotNull("zone", zone), rowsPerBucket);
  }

  /** The default is {@link Grain#DAY}. */
  public CountDistinctFields withGrains(Grain... grains) {
    Set<Grain> distinct = Set.copyOf(Arguments.checkDistinct("grains", Arrays.asList(grains)));
    return withCube(
        new Cube(HOUR_COLUMN, distinct, cube.counted(), cube.groupings(), cube.countsRows()));
  }

  /** SQL's {@code GROUPING SETS}. The default is the empty set alone, which gives the totals. */
  @SafeVarargs
  public final CountDistinctFields withGroupingSets(List<String>... groupingSets) {
    List<Cube.Grouping> groupings = new ArrayList<>();
    for (List<String> dimensions : groupingSets) {
      groupings.add(
          new Cube.Grouping(Arguments.checkDistinct("Each of groupingSets", dimensions), null));
    }
    Arguments.checkNotEmpty("groupingSets", groupings);
    Arguments.checkDistinct(
        "groupingSets",
        groupings.stream().map(grouping -> new TreeSet<>(grouping.dimensions())).toList());
    return withCube(
        new Cube(HOUR_COLUMN, cube.grains(), cube.counted(), groupings, cube.countsRows()));
  }

  /** Adds SQL's {@code count(*)} to the output, as {@link #ROW_COUNT}. */
  public CountDistinctFields withRowCount() {
    return withCube(cube.withRowCount());
  }

  /** Bounds the memory of a task. The default is {@link CountDistinct#ROWS_PER_BUCKET}. */
  public CountDistinctFields withRowsPerBucket(long rowsPerBucket) {
    return new CountDistinctFields(
        cube, timeField, zone, Arguments.checkPositive("rowsPerBucket", rowsPerBucket));
  }

  private CountDistinctFields withCube(Cube changed) {
    return new CountDistinctFields(changed, timeField, zone, rowsPerBucket);
  }

  @Override
  public PCollection<Row> expand(PCollection<?> input) {
    Schema schema = Schemas.checkBatchInput("input", input);
    if (timeField == null) {
      throw new IllegalArgumentException("timeField is required: call withTimeField");
    }
    TimeField time = TimeField.of(schema, timeField, cube.grains(), zone);
    Set<Schema.Field> inputFields =
        new LinkedHashSet<>(Schemas.select(schema, "fields", cube.counted()).getFields());
    inputFields.addAll(Schemas.select(schema, "groupingSets", cube.dimensions()).getFields());
    RowConverter converter = RowConverter.of(new Schema(List.copyOf(inputFields)));
    RowConverter outputConverter = RowConverter.of(getOutputSchema(schema, timeField));
    TypeDescriptor<Block> blockType = TypeDescriptor.of(Block.class);

    PCollection<Block> blocks =
        input
            .apply(
                "Pack rows", ToBlocks.of(converter).withDerivedColumn(HOUR_COLUMN, time::getHour))
            .apply(
                "Canonicalize values",
                MapElements.into(blockType)
                    .via(block -> block.with(converter.canonicalize(block))));
    PCollectionView<List<KV<Long, Long>>> rowsPerEpochDay =
        blocks
            .apply(
                "Count rows per day",
                FlatMapElements.into(
                        TypeDescriptors.kvs(TypeDescriptors.longs(), TypeDescriptors.longs()))
                    .via(CountDistinctFields::countRowsPerDay))
            .apply(Sum.longsPerKey())
            .apply(SideInputs.asList());
    return blocks
        .apply(
            "Count",
            new CountDistinct(
                cube,
                List.of(),
                new FramePlan.Inferred(cube.grains(), rowsPerEpochDay, rowsPerBucket)))
        .apply("Name columns", MapElements.into(blockType).via(this::nameColumns))
        .apply("Unpack rows", ToRows.of(outputConverter));
  }

  private Schema getOutputSchema(Schema input, String timeField) {
    List<Schema.Field> fields = new ArrayList<>();
    fields.add(Schema.Field.of(GRAIN, FieldType.STRING));
    fields.add(
        Schema.Field.of(PERIOD_START, FieldType.logicalType(SqlTypes.DATETIME))
            .withNullable(input.getField(timeField).getType().getNullable()));
    fields.add(Schema.Field.of(GROUPING_SET, FieldType.INT32));
    cube.dimensions().forEach(name -> fields.add(input.getField(name).withNullable(true)));
    cube.counted()
        .forEach(name -> fields.add(Schema.Field.of(getCountName(name), FieldType.INT64)));
    if (cube.countsRows()) {
      fields.add(Schema.Field.of(ROW_COUNT, FieldType.INT64));
    }
    return Schemas.ofOutputFields(fields);
  }

  private static String getCountName(String field) {
    return "distinct_" + field;
  }

  private static List<KV<Long, Long>> countRowsPerDay(Block block) {
    NumberColumn days =
        block.numbers(HOUR_COLUMN).map(hour -> Math.floorDiv(hour, Period.HOURS_A_DAY));
    List<KV<Long, Long>> rowCounts = new ArrayList<>();
    Groups.by(days)
        .forEach((rows, _) -> rowCounts.add(KV.of(days.values()[rows[0]], (long) rows.length)));
    return rowCounts;
  }

  private Block nameColumns(Batch batch) {
    Block counts = batch.rows();
    List<Period> periods =
        Arrays.stream(counts.numbers(Cube.PERIOD).values()).mapToObj(Cube::period).toList();
    Block named =
        counts
            .with(
                GRAIN,
                TextColumn.of(periods.stream().map(period -> period.grain().name()).toList()))
            .with(
                PERIOD_START, TextColumn.of(periods.stream().map(TimeField::formatStart).toList()))
            .with(GROUPING_SET, counts.column(Cube.GROUPING));
    for (String field : cube.counted()) {
      named = named.with(getCountName(field), counts.column(Cube.countOf(field)));
    }
    return cube.countsRows() ? named.with(ROW_COUNT, counts.column(Cube.ROWS)) : named;
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("fields", cube.counted().toString()))
        .addIfNotNull(DisplayData.item("timeField", timeField))
        .addIfNotNull(DisplayData.item("zone", zone == null ? null : zone.getId()))
        .add(DisplayData.item("grains", new TreeSet<>(cube.grains()).toString()))
        .add(
            DisplayData.item(
                "groupingSets",
                cube.groupings().stream().map(Cube.Grouping::dimensions).toList().toString()));
  }
}
