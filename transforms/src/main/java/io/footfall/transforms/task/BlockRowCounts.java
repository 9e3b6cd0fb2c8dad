package io.footfall.transforms.task;

import io.footfall.transforms.block.Block;
import java.util.Map;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptors;

/** Counts the rows of blocks into side inputs, from which a later stage sizes its tasks. */
public final class BlockRowCounts {
  private BlockRowCounts() {}

  public static PCollectionView<Long> countGlobally(String name, PCollection<Block> blocks) {
    return blocks
        .apply(
            name + ": sizes",
            MapElements.into(TypeDescriptors.longs()).via(block -> (long) block.size()))
        .apply(name + ": sum", Sum.longsGlobally())
        .apply(name, View.asSingleton());
  }

  public static PCollectionView<Map<Integer, Long>> countPerPartition(
      String name, PCollection<KV<Integer, Block>> partitions) {
    return partitions
        .apply(
            name + ": sizes",
            MapElements.into(
                    TypeDescriptors.kvs(TypeDescriptors.integers(), TypeDescriptors.longs()))
                .via(partition -> KV.of(partition.getKey(), (long) partition.getValue().size())))
        .apply(name + ": sums", Sum.longsPerKey())
        .apply(name, View.asMap());
  }
}
