package io.footfall.transforms.task;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.failure.Arguments;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.commons.lang3.Validate;

/**
 * Collects the batches of each group in one task, and applies a function to them there. The caller
 * chooses groups that fit a task's memory.
 *
 * <pre>{@code
 * PCollection<Long> rows = batches.apply(
 *     Gather.into(TypeDescriptors.longs(), (group, all) -> (long) all.size()));
 * }</pre>
 */
public final class Gather<T> extends PTransform<PCollection<Batch>, PCollection<T>> {
  private static final long serialVersionUID = 1;

  /** Computes the output of one group. */
  public interface Function<T> extends Serializable {
    T apply(GroupKey group, List<Batch> batches);
  }

  private final transient TypeDescriptor<T> type;
  private final Function<T> function;

  private Gather(TypeDescriptor<T> type, Function<T> function) {
    this.type = type;
    this.function = function;
  }

  public static <T> Gather<T> into(TypeDescriptor<T> type, Function<T> function) {
    return new Gather<>(
        Arguments.checkNotNull("type", type), Arguments.checkNotNull("function", function));
  }

  /**
   * A batch for each group, with a row for each distinct key and the sums of the {@code summed}
   * columns.
   */
  public static Gather<Batch> sums(List<String> key, List<String> summed) {
    List<String> keyColumns = Arguments.checkDistinct("key", key);
    List<String> summedColumns = Arguments.checkDistinct("summed", summed);
    Validate.isTrue(
        Collections.disjoint(key, summed),
        "key %s and summed %s must not share a column",
        key,
        summed);
    return into(
        TypeDescriptor.of(Batch.class),
        (group, batches) ->
            new Batch(
                "sums",
                group,
                Block.concat(batches.stream().map(Batch::rows).toList())
                    .sumBy(keyColumns, summedColumns)));
  }

  @Override
  public PCollection<T> expand(PCollection<Batch> batches) {
    return batches
        .apply(WithKeys.of(Batch::group).withKeyType(TypeDescriptors.strings()))
        // On Spark a plain GroupByKey streams, where CoGroupByKey keeps all it has read in memory.
        .apply(GroupByKey.create())
        .apply(MapElements.into(type).via(this::gather));
  }

  private T gather(KV<String, Iterable<Batch>> group) {
    List<Batch> batches = new ArrayList<>();
    group.getValue().forEach(batches::add);
    return function.apply(batches.getFirst().key(), batches);
  }
}
