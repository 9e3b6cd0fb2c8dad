package io.footfall.transforms.count;

import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Supplies the frames of a count. All stages address a frame by its index, so {@link #getFrames}
 * returns the same list on every worker. A {@code DoFn} calls it once per instance.
 */
sealed interface FramePlan extends Serializable {

  /** The side inputs that {@link #getFrames} reads. */
  List<PCollectionView<?>> getSideInputs();

  List<Frame> getFrames(DoFn<?, ?>.ProcessContext context);

  /** Whether a row outside all frames is an error. Otherwise it was not requested. */
  default boolean coversAllRows() {
    return false;
  }

  /** Frames for every period of {@code grains} that has rows. */
  record Inferred(
      Set<Grain> grains, PCollectionView<List<KV<Long, Long>>> rowsPerEpochDay, long rowsPerBucket)
      implements FramePlan {
    @Override
    public List<PCollectionView<?>> getSideInputs() {
      return List.of(rowsPerEpochDay);
    }

    @Override
    public List<Frame> getFrames(DoFn<?, ?>.ProcessContext context) {
      Map<LocalDate, Long> rowsPerDay = new HashMap<>();
      Set<Period> periods = new HashSet<>();
      for (KV<Long, Long> rowCount : context.sideInput(rowsPerEpochDay)) {
        LocalDate day = LocalDate.ofEpochDay(rowCount.getKey());
        rowsPerDay.put(day, rowCount.getValue());
        grains.forEach(grain -> periods.add((grain == Grain.HOUR ? Grain.DAY : grain).of(day)));
      }
      return Frame.plan(periods, rowsPerDay, rowsPerBucket);
    }

    @Override
    public boolean coversAllRows() {
      return true;
    }
  }

  /** Frames that were planned when the pipeline was built. */
  record Fixed(List<Frame> frames) implements FramePlan {
    @Override
    public List<PCollectionView<?>> getSideInputs() {
      return List.of();
    }

    @Override
    public List<Frame> getFrames(DoFn<?, ?>.ProcessContext context) {
      return frames;
    }
  }

  /** Frames that are planned on the workers, from the value of {@code view}. */
  record FromSideInput<T>(PCollectionView<T> view, SerializableFunction<T, List<Frame>> planner)
      implements FramePlan {
    @Override
    public List<PCollectionView<?>> getSideInputs() {
      return List.of(view);
    }

    @Override
    public List<Frame> getFrames(DoFn<?, ?>.ProcessContext context) {
      return planner.apply(context.sideInput(view));
    }
  }

  static <T> FramePlan fromRowCounts(
      List<Period> periods,
      PCollectionView<T> view,
      SerializableFunction<T, Map<LocalDate, Long>> rowsPerDay,
      long rowsPerBucket) {
    return new FromSideInput<>(
        view, value -> Frame.plan(periods, rowsPerDay.apply(value), rowsPerBucket));
  }
}
