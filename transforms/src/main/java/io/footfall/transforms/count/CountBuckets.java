package io.footfall.transforms.count;

import io.footfall.transforms.block.Block;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/** Counts each bucket alone, and sends each group's results to the part that sums them. */
final class CountBuckets extends DoFn<KV<Long, Iterable<Block>>, KV<Long, Block>> {
  private static final long serialVersionUID = 1;

  private final Cube cube;
  private final FramePlan plan;
  private transient List<Frame> frames = List.of();
  private transient boolean planned;

  CountBuckets(Cube cube, FramePlan plan) {
    this.cube = cube;
    this.plan = plan;
  }

  @ProcessElement
  public void count(
      @Element KV<Long, Iterable<Block>> bucket,
      OutputReceiver<KV<Long, Block>> out,
      ProcessContext context) {
    if (!planned) {
      frames = plan.getFrames(context);
      planned = true;
    }
    Address address = Address.of(bucket.getKey());
    Frame frame = frames.get(address.frame());
    Block block = concat(bucket.getValue(), frame);
    if (frame.buckets() == 1) {
      Block results = isCounted(block) ? block : Kernel.count(cube, frame, block, cube.counted());
      out.output(KV.of(bucket.getKey(), results));
      return;
    }
    String counted = cube.counted().get(address.index() / frame.buckets());
    Block results = Kernel.count(cube, frame, block, List.of(counted));
    results
        .hashPartition(cube.dimensions(), frame.buckets())
        .forEach((rows, part) ->
            out.output(KV.of(new Address(address.frame(), part).key(), results.select(rows))));
  }

  private static Block concat(Iterable<Block> bucket, Frame frame) {
    List<Block> blocks = new ArrayList<>();
    bucket.forEach(blocks::add);
    // Merging results with more rows of their frame would count values twice.
    if (blocks.size() > 1 && blocks.stream().anyMatch(CountBuckets::isCounted)) {
      throw new IllegalStateException(
          frame.span() + " has over the planned " + frame.rows() + " rows");
    }
    return Block.concat(blocks);
  }

  private static boolean isCounted(Block block) {
    return block.has(Cube.PERIOD);
  }
}
