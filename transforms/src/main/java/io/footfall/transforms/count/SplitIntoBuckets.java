package io.footfall.transforms.count;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.time.Period;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;

/**
 * Sends each row to the buckets of the frames that contain its day. A block that holds all of a
 * frame's rows is counted immediately instead, and only its results are shuffled.
 */
final class SplitIntoBuckets extends DoFn<Block, KV<Long, Block>> {
  private static final long serialVersionUID = 1;

  private final Cube cube;
  private final FramePlan plan;
  private transient List<Frame> frames = List.of();
  private transient boolean planned;
  private transient Map<Long, List<Integer>> framesOfDay = Map.of();

  SplitIntoBuckets(Cube cube, FramePlan plan) {
    this.cube = cube;
    this.plan = plan;
  }

  private void planFrames(ProcessContext context) {
    frames = plan.getFrames(context);
    planned = true;
    framesOfDay = new HashMap<>();
    for (int frame = 0; frame < frames.size(); frame++) {
      for (LocalDate day : frames.get(frame).days()) {
        framesOfDay.computeIfAbsent(day.toEpochDay(), d -> new ArrayList<>()).add(frame);
      }
    }
  }

  @ProcessElement
  public void split(
      @Element Block input, OutputReceiver<KV<Long, Block>> out, ProcessContext context) {
    if (!planned) {
      planFrames(context);
    }
    NumberColumn hours = input.numbers(cube.hour());
    Block block = input.project(cube.inputsFor(cube.counted())).filter(row -> !hours.isNull(row));
    NumberColumn days =
        block.numbers(cube.hour()).map(hour -> Math.floorDiv(hour, Period.HOURS_A_DAY));
    Map<Integer, IntArrayList> rowsOfFrame = new TreeMap<>();
    Groups.by(days)
        .forEach((rows, group) -> {
          for (int frame : getFramesOf(days.values()[rows[0]])) {
            IntArrayList all = rowsOfFrame.computeIfAbsent(frame, f -> new IntArrayList());
            all.addElements(all.size(), rows);
          }
        });
    rowsOfFrame.forEach((frame, rows) ->
        emitFrameRows(
            frame, rows.size() == block.size() ? block : block.select(rows.toIntArray()), out));
  }

  private List<Integer> getFramesOf(long epochDay) {
    List<Integer> frameIndexes = framesOfDay.getOrDefault(epochDay, List.of());
    if (frameIndexes.isEmpty() && plan.coversAllRows()) {
      throw ErrorCode.SOURCE_CHANGED.toException(
          "The input has rows on %s, but had none in the first pass. It must be the same each time that the runner computes it.",
          LocalDate.ofEpochDay(epochDay));
    }
    return frameIndexes;
  }

  private void emitFrameRows(int position, Block rows, OutputReceiver<KV<Long, Block>> out) {
    Frame frame = frames.get(position);
    if (frame.buckets() == 1) {
      Block output =
          rows.size() == frame.rows() ? Kernel.count(cube, frame, rows, cube.counted()) : rows;
      out.output(KV.of(new Address(position, 0).key(), output));
      return;
    }
    for (int column = 0; column < cube.counted().size(); column++) {
      int firstBucket = column * frame.buckets();
      hashPartition(
          frame,
          rows,
          cube.counted().get(column),
          (output, bucket) ->
              out.output(KV.of(new Address(position, firstBucket + bucket).key(), output)));
    }
  }

  private void hashPartition(
      Frame frame, Block rows, String counted, ObjIntConsumer<Block> toBucket) {
    boolean hasWeights = cube.countsRowsWith(List.of(counted));
    Block inputs = rows.project(cube.inputsFor(List.of(counted)));
    Block weightedInputs = hasWeights ? Kernel.withWeight(inputs, 1) : inputs;
    IntArrayList pruned = new IntArrayList();
    weightedInputs
        .hashPartition(List.of(counted), frame.buckets())
        .forEach((rowIndexes, bucket) -> {
          Block output = weightedInputs.select(rowIndexes);
          // An oversized bucket has a skewed value, such as NULL. Most of its rows are duplicates.
          if (rowIndexes.length > 1.5 * rows.size() / frame.buckets()) {
            output = Kernel.prune(cube, frame, output, counted);
            if (hasWeights) {
              output = Kernel.withWeight(output, 0);
              pruned.addElements(pruned.size(), rowIndexes);
            }
          }
          toBucket.accept(output, bucket);
        });
    if (!pruned.isEmpty()) {
      distributePrunedRows(frame, weightedInputs.select(pruned.toIntArray()), counted, toBucket);
    }
  }

  /**
   * Pruned rows still count as rows. With NULL for their value any bucket can count them, unless
   * the value is needed to group them.
   */
  private void distributePrunedRows(
      Frame frame, Block rows, String counted, ObjIntConsumer<Block> toBucket) {
    List<String> key = cube.inputsFor(List.of());
    Block sums = rows.sumBy(key, List.of(Cube.ROWS));
    int[] nullRowIndexes = new int[sums.size()];
    Arrays.fill(nullRowIndexes, -1);
    Block output =
        sums.has(counted) ? sums : sums.with(counted, rows.column(counted).select(nullRowIndexes));
    output
        .hashPartition(sums.has(counted) ? List.of(counted) : key, frame.buckets())
        .forEach((rowIndexes, bucket) -> toBucket.accept(output.select(rowIndexes), bucket));
  }
}
