package io.footfall.transforms.join;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.row.RowConverter;
import io.footfall.transforms.task.BlockRowCounts;
import io.footfall.transforms.task.Spread;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.Contextful;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.Requirements;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Distributes the sides of a {@link JoinLookup} over shards, and joins one shard. A row's shard
 * depends only on its values, so a task that the runner repeats sends it to the same one.
 *
 * @param key converts the key fields
 */
record LookupShards(RowConverter key, List<Field> lookupColumns, long rowsPerTask)
    implements Serializable {
  private static final String INPUT = "input";
  private static final String LOOKUP = "lookup";

  /** Returns batches of both sides, whose group is their shard. */
  PCollection<Batch> distribute(PCollection<Block> input, PCollection<Block> lookup) {
    PCollectionView<Long> lookupRowCount =
        BlockRowCounts.countGlobally("Count lookup rows", lookup);
    PCollection<KV<Integer, Block>> inputPartitions =
        input.apply("Partition input", partitionByKey(lookupRowCount));
    PCollectionView<Map<Integer, Long>> inputRowCounts =
        BlockRowCounts.countPerPartition("Count input rows", inputPartitions);
    return PCollectionList.of(inputPartitions.apply("Shard input", toShards(INPUT, inputRowCounts)))
        .and(
            lookup
                .apply("Partition lookup", partitionByKey(lookupRowCount))
                .apply("Replicate lookup", toShards(LOOKUP, inputRowCounts)))
        .apply(Flatten.pCollections());
  }

  private FlatMapElements<Block, KV<Integer, Block>> partitionByKey(
      PCollectionView<Long> lookupRowCount) {
    return FlatMapElements.into(
            TypeDescriptors.kvs(TypeDescriptors.integers(), TypeDescriptor.of(Block.class)))
        .via(
            Contextful.<Block, Iterable<KV<Integer, Block>>>fn(
                (block, context) -> {
                  Block keys = key.canonicalize(block);
                  List<KV<Integer, Block>> partitions = new ArrayList<>();
                  keys.hashPartition(
                          keys.names(),
                          Spread.tasksFor(context.sideInput(lookupRowCount), rowsPerTask))
                      .forEach((rows, partition) ->
                          partitions.add(KV.of(partition, block.select(rows))));
                  return partitions;
                },
                Requirements.requiresSideInputs(lookupRowCount)));
  }

  private FlatMapElements<KV<Integer, Block>, Batch> toShards(
      String side, PCollectionView<Map<Integer, Long>> inputRowCounts) {
    return FlatMapElements.into(TypeDescriptor.of(Batch.class))
        .via(
            Contextful.<KV<Integer, Block>, Iterable<Batch>>fn(
                (partition, context) -> {
                  long inputRowCount =
                      context.sideInput(inputRowCounts).getOrDefault(partition.getKey(), 0L);
                  return toShards(
                      side,
                      partition.getKey(),
                      partition.getValue(),
                      Spread.tasksFor(inputRowCount, rowsPerTask));
                },
                Requirements.requiresSideInputs(inputRowCounts)));
  }

  private List<Batch> toShards(String side, int partition, Block block, int shardCount) {
    List<Batch> batches = new ArrayList<>();
    if (side.equals(LOOKUP)) {
      List<Column> keyColumns =
          key.getSchema().getFieldNames().stream().map(block::column).toList();
      Block matchable =
          block.filter(row -> keyColumns.stream().noneMatch(column -> column.isNull(row)));
      for (int shard = 0; shard < shardCount; shard++) {
        batches.add(new Batch(side, partition + "-" + shard, matchable));
      }
    } else {
      block
          .hashPartition(block.names(), shardCount)
          .forEach((rows, shard) ->
              batches.add(new Batch(side, partition + "-" + shard, block.select(rows))));
    }
    return batches;
  }

  /** Joins the batches of one shard, whose lookup rows have no NULL key field. */
  Block join(List<Batch> batches) {
    Block lookup = concat(batches, LOOKUP).orElseGet(() -> Block.of(lookupColumns, List.of()));
    Optional<Block> input = concat(batches, INPUT);
    Block keys =
        Block.concat(
            Stream.concat(Stream.of(lookup), input.stream()).map(key::canonicalize).toList());
    Groups groups = Groups.by(keys, keys.names());
    int[] groupOfRow = groups.groupOfRow();
    int[] lookupRowOfGroup = new int[groups.count()];
    Arrays.fill(lookupRowOfGroup, -1);
    for (int row = 0; row < lookup.size(); row++) {
      if (lookupRowOfGroup[groupOfRow[row]] >= 0) {
        throw ErrorCode.DUPLICATE_KEY.toException(
            "The lookup has more than one row with %s = %s. Its key must be unique.",
            keys.names(), keys.row(row));
      }
      lookupRowOfGroup[groupOfRow[row]] = row;
    }
    int[] matches =
        Arrays.stream(groupOfRow, lookup.size(), keys.size())
            .map(group -> lookupRowOfGroup[group])
            .toArray();
    // The input's key columns replace the lookup's.
    return input.map(rows -> lookup.select(matches).with(rows)).orElse(Block.ofSize(0));
  }

  private static Optional<Block> concat(List<Batch> batches, String side) {
    List<Block> blocks =
        batches.stream().filter(batch -> batch.source().equals(side)).map(Batch::rows).toList();
    return blocks.isEmpty() ? Optional.empty() : Optional.of(Block.concat(blocks));
  }
}
