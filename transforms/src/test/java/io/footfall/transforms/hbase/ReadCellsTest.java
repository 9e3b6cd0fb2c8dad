package io.footfall.transforms.hbase;

import io.footfall.testdata.events.HBaseServer;
import io.footfall.transforms.block.Block;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class ReadCellsTest {
  @Test
  void rowsInTheRangesThatHaveOneOfTheValuesComeOnceDespiteReplicas(TestPipeline pipeline)
      throws IOException {
    try (HBaseServer server = new HBaseServer()) {
      server.create("clicks", List.of(LocalDate.of(2019, 7, 1)), 2);
      server.putRows(
          "clicks",
          Map.of(
              "1",
              Map.of("kind", "click", "user", "北京", "other", "x"),
              "2",
              Map.of("kind", "scroll"),
              "3",
              Map.of("user", "bo"),
              "4",
              Map.of("kind", "click"),
              "6",
              Map.of("kind", "tap"),
              "7",
              Map.of("kind", "tap")));
      ReadCells cells =
          ReadCells.of(new HBaseTable(server.quorum(), "clicks", "log"), List.of("kind", "user"))
              .within(List.of(new ReadCells.KeyRange("1", "4"), new ReadCells.KeyRange("6", "7")))
              .where("kind", Set.of("click", "tap"));

      PAssert.that(
              pipeline
                  .apply(cells)
                  .apply(
                      FlatMapElements.into(TypeDescriptors.strings())
                          .via(
                              (Block block) -> block.rows().stream().map(List::toString).toList())))
          .containsInAnyOrder("[1, click, 北京]", "[6, tap, null]");
      pipeline.run();
    }
  }
}
