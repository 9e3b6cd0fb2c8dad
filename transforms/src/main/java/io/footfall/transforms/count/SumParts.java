package io.footfall.transforms.count;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/** Adds up the buckets' results. That is exact, because no value is in two buckets. */
final class SumParts extends DoFn<KV<Long, Iterable<Block>>, Batch> {
  private static final long serialVersionUID = 1;

  /**
   * Results are summed when this many rows are pending, so memory is bounded by the number of
   * groups.
   */
  private static final int MAX_PENDING_ROWS = 500_000;

  private final Cube cube;
  private final FramePlan plan;
  private transient List<Frame> frames = List.of();
  private transient boolean planned;

  SumParts(Cube cube, FramePlan plan) {
    this.cube = cube;
    this.plan = plan;
  }

  @ProcessElement
  public void sum(
      @Element KV<Long, Iterable<Block>> part, OutputReceiver<Batch> out, ProcessContext context) {
    if (!planned) {
      frames = plan.getFrames(context);
      planned = true;
    }
    List<Block> blocks = new ArrayList<>();
    int pendingRows = 0;
    for (Block block : part.getValue()) {
      blocks.add(block);
      pendingRows += block.size();
      if (pendingRows > Math.max(MAX_PENDING_ROWS, blocks.getFirst().size())) {
        blocks = new ArrayList<>(List.of(sum(blocks)));
        pendingRows = 0;
      }
    }
    Address address = Address.of(part.getKey());
    String group = frames.get(address.frame()).span() + "-" + address.index();
    out.output(new Batch("counts", group, sum(blocks)));
  }

  private Block sum(List<Block> blocks) {
    Block all = Block.concat(blocks);
    return blocks.size() == 1 ? all : all.sumBy(cube.resultKey(), cube.measures());
  }
}
