package io.footfall.transforms.io;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.task.BlockRowCounts;
import io.footfall.transforms.task.Gather;
import io.footfall.transforms.task.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.Contextful;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.Requirements;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Regroups rows into shards of a bounded size, keeping rows with equal {@code keyColumns} in few
 * shards. A shard's name, rows and row order depend only on the input's values, not on its bundles,
 * so a retried task writes exactly what its first attempt did.
 */
final class ShardBlocks extends PTransform<PCollection<Block>, PCollection<Batch>> {
  private static final long serialVersionUID = 1;
  private static final int KEY_PARTITIONS = 4096;

  private final List<String> keyColumns;
  private final long rowsPerShard;

  ShardBlocks(List<String> keyColumns, long rowsPerShard) {
    this.keyColumns = keyColumns;
    this.rowsPerShard = rowsPerShard;
  }

  @Override
  public PCollection<Batch> expand(PCollection<Block> blocks) {
    TypeDescriptor<Batch> batchType = TypeDescriptor.of(Batch.class);
    PCollection<KV<Integer, Block>> partitions =
        blocks.apply(
            "Partition by key",
            FlatMapElements.into(
                    TypeDescriptors.kvs(TypeDescriptors.integers(), TypeDescriptor.of(Block.class)))
                .via(this::partitionByKey));
    PCollectionView<Map<Integer, Long>> rowCounts =
        BlockRowCounts.countPerPartition("Count rows", partitions);
    return partitions
        .apply(
            "Assign shards",
            FlatMapElements.into(batchType)
                .via(
                    Contextful.<KV<Integer, Block>, Iterable<Batch>>fn(
                        (partition, context) ->
                            assignShards(partition, context.sideInput(rowCounts)),
                        Requirements.requiresSideInputs(rowCounts))))
        .apply(
            "Merge shards",
            Gather.into(
                batchType,
                (shard, batches) ->
                    new Batch(
                        "input",
                        shard,
                        Block.concat(batches.stream().map(Batch::rows).toList()).sortRows())));
  }

  private List<KV<Integer, Block>> partitionByKey(Block block) {
    List<KV<Integer, Block>> partitions = new ArrayList<>();
    block
        .hashPartition(keyColumns, KEY_PARTITIONS)
        .forEach((rows, partition) -> partitions.add(KV.of(partition, block.select(rows))));
    return partitions;
  }

  private List<Batch> assignShards(KV<Integer, Block> partition, Map<Integer, Long> rowCounts) {
    Block block = partition.getValue();
    List<Batch> shards = new ArrayList<>();
    block
        .hashPartition(
            block.names(),
            Spread.tasksFor(rowCounts.getOrDefault(partition.getKey(), 0L), rowsPerShard))
        .forEach((rows, shard) ->
            shards.add(
                new Batch(
                    "input",
                    new GroupKey.Index(
                        Math.addExact(
                            Math.multiplyExact(shard, KEY_PARTITIONS), partition.getKey())),
                    block.select(rows))));
    return shards;
  }
}
