package io.footfall.transforms.io;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.export.TargetColumns;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.row.RowConverter;
import io.footfall.transforms.row.Schemas;
import io.footfall.transforms.row.ToBlocks;
import io.footfall.transforms.task.SideInputs;
import io.footfall.transforms.task.Spread;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Contextful;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Requirements;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/**
 * Replaces rows of a table in one transaction: it deletes the rows whose replace key occurs in the
 * input, and inserts the input. Fields fill the columns of the same name, and an absent table is
 * created. JdbcIO first writes the rows to a staging table, which is created when the transform is
 * applied.
 *
 * <pre>{@code
 * counts.apply(WriteJdbcTable.to(bi, "visitors").withReplaceKey("grain", "period_start"));
 * }</pre>
 *
 * <p>The output has one element after the commit: the number of rows written.
 */
public final class WriteJdbcTable extends PTransform<PCollection<?>, PCollection<Long>> {
  private static final long serialVersionUID = 1;
  private static final long ROWS_PER_SHARD = 100_000;

  /** A key is compared as text, which a server may convert to a double. */
  private static final long MAX_EXACT_KEY = 1L << 53;

  private final Database database;
  private final String table;
  private final List<String> replaceKey;

  private WriteJdbcTable(Database database, String table, List<String> replaceKey) {
    this.database = database;
    this.table = table;
    this.replaceKey = replaceKey;
  }

  public static WriteJdbcTable to(Database database, String table) {
    return new WriteJdbcTable(
        Arguments.checkNotNull("database", database),
        Arguments.checkNotBlank("table", table),
        List.of());
  }

  /**
   * Required. The fields that identify a group of rows, such as a period. They are never NULL, and
   * all of their distinct values must fit in one SQL statement.
   */
  public WriteJdbcTable withReplaceKey(String... replaceKey) {
    return new WriteJdbcTable(
        database, table, Arguments.checkNames("replaceKey", Arrays.asList(replaceKey)));
  }

  @Override
  public PCollection<Long> expand(PCollection<?> input) {
    Schema schema = Schemas.checkBatchInput("input", input);
    Validate.isTrue(!replaceKey.isEmpty(), "replaceKey is required: call withReplaceKey");
    for (Field field :
        RowConverter.of(Schemas.select(schema, "replaceKey", replaceKey)).getColumns()) {
      Validate.isTrue(
          !TargetColumns.isFractional(field),
          "replaceKey must have no fractional field, but %s is %s",
          field.name(),
          field.type().hiveName());
    }
    RowConverter converter = RowConverter.of(schema);
    TargetColumns columns = TargetColumns.of(database, table, converter.getColumns());
    JdbcCommit commit =
        new JdbcCommit(
            database,
            columns,
            replaceKey,
            HexFormat.of().toHexDigits(new SecureRandom().nextLong()));

    PCollection<Batch> shards =
        input
            .apply("Pack rows", ToBlocks.of(converter))
            .apply(
                "Convert values",
                MapElements.into(TypeDescriptor.of(Block.class)).via(columns::convert))
            .apply("Shard", new ShardBlocks(List.of(), ROWS_PER_SHARD));
    PCollectionView<List<Void>> staged =
        SideInputs.asSeededList(
            "Await staging", shards.apply("Write staging table", commit.createStaging()), null);
    PCollectionView<List<JdbcCommit.ShardSummary>> summaries =
        shards
            .apply(
                "Summarize shards",
                MapElements.into(TypeDescriptor.of(JdbcCommit.ShardSummary.class))
                    .via(this::summarize))
            .apply("Collect summaries", SideInputs.asList());
    return input
        .getPipeline()
        .apply("Start commit", Spread.over(1, List.of(table), String.class))
        .apply(
            "Commit",
            MapElements.into(TypeDescriptors.longs())
                .via(
                    Contextful.<String, Long>fn(
                        (_, context) -> commit.run(context.sideInput(summaries)),
                        Requirements.requiresSideInputs(staged, summaries))));
  }

  private JdbcCommit.ShardSummary summarize(Batch shard) {
    Set<List<String>> keys = new HashSet<>();
    for (List<@Nullable Object> key : shard.rows().sumBy(replaceKey, List.of()).rows()) {
      if (key.stream()
          .anyMatch(value ->
              value == null
                  || (value instanceof Long number
                      && (number >= MAX_EXACT_KEY || number <= -MAX_EXACT_KEY)))) {
        throw FootfallException.refused(
            "A row for %s has replaceKey %s = %s. A key can't be NULL, or an integer of more than 53 bits.",
            table, replaceKey, key);
      }
      keys.add(key.stream().map(String::valueOf).toList());
    }
    return new JdbcCommit.ShardSummary(shard.rows().size(), keys);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("database", database.name()))
        .add(DisplayData.item("table", table))
        .add(DisplayData.item("replaceKey", replaceKey.toString()));
  }
}
