package io.footfall.transforms.task;

import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** Creates side inputs whose collection is computed exactly once. */
public final class SideInputs {
  private SideInputs() {}

  /**
   * Use this in place of {@code View.asIterable}, which in Beam 2.77 leaves a second, unconsumed
   * copy of its input. SparkRunner evaluates that copy as a job of its own, and so repeats every
   * write and query that is not in its cache.
   */
  public static <T> View.AsList<T> asList() {
    return View.<T>asList().inMemory();
  }

  /**
   * A view of {@code input} and {@code seed}, for an input that may be empty. DirectRunner does not
   * always resume the readers of an empty side input, and then never terminates.
   */
  public static <T> PCollectionView<List<T>> asSeededList(
      String name, PCollection<T> input, @Nullable T seed) {
    PCollection<T> seeds =
        input
            .getPipeline()
            .apply(
                name + " seed",
                Create.of(Collections.singletonList(seed)).withCoder(input.getCoder()));
    return PCollectionList.of(input)
        .and(seeds)
        .apply(name + " with seed", Flatten.pCollections())
        .apply(name, asList());
  }
}
