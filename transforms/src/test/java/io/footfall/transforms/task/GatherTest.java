package io.footfall.transforms.task;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.testing.Pipelines;
import io.footfall.transforms.testing.Row;
import java.util.List;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class GatherTest {
  private static final List<Field> FIELDS =
      List.of(Field.string("city", ""), Field.bigint("n", ""));

  @Test
  void sumsAreTakenWithinEachGroupAndNullIsAKey(TestPipeline pipeline) {
    List<Batch> batches =
        List.of(
            new Batch(
                "",
                "June",
                Row.block(FIELDS, Row.of("Oslo", 1), Row.of(null, 2), Row.of("Oslo", 4))),
            new Batch("", "July", Row.block(FIELDS, Row.of("Oslo", 8))),
            new Batch("", "June", Row.block(FIELDS, Row.of(null, 16))));

    PAssert.that(
            Pipelines.batches(pipeline, batches)
                .apply(Gather.sums(List.of("city"), List.of("n")))
                .apply(
                    FlatMapElements.into(TypeDescriptors.strings())
                        .via((Batch sums) ->
                            sums.rows().rows().stream().map(row -> sums.group() + row).toList())))
        .containsInAnyOrder("June[Oslo, 5]", "June[null, 18]", "July[Oslo, 8]");
    pipeline.run();
  }
}
