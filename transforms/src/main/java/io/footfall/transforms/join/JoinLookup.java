package io.footfall.transforms.join;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.row.RowConverter;
import io.footfall.transforms.row.Schemas;
import io.footfall.transforms.row.ToBlocks;
import io.footfall.transforms.row.ToRows;
import io.footfall.transforms.task.Gather;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.lang3.Validate;

/**
 * SQL's {@code LEFT JOIN ... USING}, with a lookup whose key is unique. Neither side has to fit in
 * memory. A key with a NULL field matches nothing, and a duplicate lookup key fails the pipeline.
 *
 * <pre>{@code
 * PCollection<Row> enriched = visits.apply(JoinLookup.of(cities).using("city_id"));
 * }</pre>
 *
 * <p>The output has the input's fields, then the lookup's other fields, which become nullable.
 *
 * <p>Both sides are partitioned by a hash of the key, into as many partitions as the lookup needs.
 * A partition with many input rows is split into shards, each with a copy of its lookup rows.
 */
public final class JoinLookup extends PTransform<PCollection<?>, PCollection<Row>> {
  private static final long serialVersionUID = 1;
  private static final long DEFAULT_ROWS_PER_TASK = 250_000;

  private final transient PCollection<?> lookup;
  private final List<String> keyFields;
  private final long rowsPerTask;

  private JoinLookup(PCollection<?> lookup, List<String> keyFields, long rowsPerTask) {
    this.lookup = lookup;
    this.keyFields = keyFields;
    this.rowsPerTask = rowsPerTask;
  }

  public static JoinLookup of(PCollection<?> lookup) {
    Schemas.checkBatchInput("lookup", Arguments.checkNotNull("lookup", lookup));
    return new JoinLookup(lookup, List.of(), DEFAULT_ROWS_PER_TASK);
  }

  /** Required. Both sides have {@code keyFields}, with comparable scalar types. */
  public JoinLookup using(String... keyFields) {
    List<String> names = Arguments.checkNames("keyFields", Arrays.asList(keyFields));
    Schemas.select(lookup.getSchema(), "keyFields", names);
    return new JoinLookup(lookup, names, rowsPerTask);
  }

  /** Bounds the rows of each side that a task holds in memory. The default is 250,000. */
  public JoinLookup withRowsPerTask(long rowsPerTask) {
    return new JoinLookup(lookup, keyFields, Arguments.checkPositive("rowsPerTask", rowsPerTask));
  }

  @Override
  public Map<TupleTag<?>, PValue> getAdditionalInputs() {
    return lookup.expand();
  }

  @Override
  public PCollection<Row> expand(PCollection<?> input) {
    Schema inputSchema = Schemas.checkBatchInput("input", input);
    Validate.isTrue(!keyFields.isEmpty(), "keyFields is required: call using");
    RowConverter key = RowConverter.of(Schemas.select(inputSchema, "keyFields", keyFields));
    RowConverter lookupKey =
        RowConverter.of(Schemas.select(lookup.getSchema(), "keyFields", keyFields));
    Validate.isTrue(
        key.isComparableTo(lookupKey),
        "keyFields must have comparable types, but the input has %s and the lookup has %s",
        key.getSchema().getFields(),
        lookupKey.getSchema().getFields());
    List<Schema.Field> outputFields = new ArrayList<>(inputSchema.getFields());
    lookup.getSchema().getFields().stream()
        .filter(field -> !keyFields.contains(field.getName()))
        .forEach(field -> outputFields.add(field.withNullable(true)));
    Schema outputSchema = Schemas.ofOutputFields(outputFields);
    RowConverter lookupConverter = RowConverter.withOpaqueNestedFields(lookup.getSchema());
    LookupShards shards = new LookupShards(key, lookupConverter.getColumns(), rowsPerTask);

    PCollection<Block> lookupBlocks = lookup.apply("Pack lookup", ToBlocks.of(lookupConverter));
    PCollection<Block> inputBlocks =
        input.apply("Pack input", ToBlocks.of(RowConverter.withOpaqueNestedFields(inputSchema)));
    return shards
        .distribute(inputBlocks, lookupBlocks)
        .apply(
            "Join shards",
            Gather.into(TypeDescriptor.of(Block.class), (_, batches) -> shards.join(batches)))
        .apply("Unpack rows", ToRows.of(RowConverter.withOpaqueNestedFields(outputSchema)));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("keyFields", keyFields.toString()))
        .add(DisplayData.item("rowsPerTask", rowsPerTask));
  }
}
