package io.footfall.transforms.task;

import io.footfall.transforms.failure.Arguments;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Starts a pipeline with items of work in a chosen number of tasks, each of which processes its
 * items sequentially. Unlike {@code Create}, it leaves the number to the plan: four tasks that read
 * from a database are four connections, on any runner and any number of machines.
 *
 * <pre>{@code
 * PCollection<Range> work = pipeline.apply(Spread.over(4, ranges, Range.class));
 * }</pre>
 */
public final class Spread<T extends Serializable> extends BoundedSource<T> {
  private static final long serialVersionUID = 1;

  private final List<T> items;
  private final int tasks;
  private final Class<T> type;

  private Spread(List<T> items, int tasks, Class<T> type) {
    this.items = List.copyOf(items);
    this.tasks = Math.max(1, Math.min(tasks, items.size()));
    this.type = type;
  }

  public static <T extends Serializable> PTransform<PBegin, PCollection<T>> over(
      int tasks, List<T> items, Class<T> type) {
    if (!Arguments.checkNoNulls("items", items).isEmpty()) {
      Arguments.checkPositive("tasks", tasks);
    }
    return Read.from(new Spread<>(items, tasks, Arguments.checkNotNull("type", type)));
  }

  /** The number of tasks, at least 1, for {@code amount} units of work at {@code perTask} each. */
  public static int tasksFor(long amount, long perTask) {
    return Math.toIntExact(
        Math.max(1, Math.ceilDiv(amount, Arguments.checkPositive("perTask", perTask))));
  }

  @Override
  public List<Spread<T>> split(long desiredBytes, PipelineOptions options) {
    List<Spread<T>> splits = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      List<T> splitItems = new ArrayList<>();
      for (int item = task; item < items.size(); item += tasks) {
        splitItems.add(items.get(item));
      }
      splits.add(new Spread<>(splitItems, 1, type));
    }
    return splits;
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return items.size();
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("tasks", tasks)).add(DisplayData.item("items", items.size()));
  }

  @Override
  public Coder<T> getOutputCoder() {
    return SerializableCoder.of(type);
  }

  @Override
  public BoundedReader<T> createReader(PipelineOptions options) {
    return new BoundedReader<>() {
      private int current = -1;

      @Override
      public boolean start() {
        return advance();
      }

      @Override
      public boolean advance() {
        return ++current < items.size();
      }

      @Override
      public T getCurrent() {
        return items.get(current);
      }

      @Override
      public BoundedSource<T> getCurrentSource() {
        return Spread.this;
      }

      @Override
      public void close() {}
    };
  }
}
