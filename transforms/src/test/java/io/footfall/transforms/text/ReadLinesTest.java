package io.footfall.transforms.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.testing.Pipelines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(TestPipelineExtension.class)
class ReadLinesTest {
  @TempDir Path folder;

  @Test
  void eachLineComesWithItsFileAndNumberAndHiddenFilesAreLeftOut(TestPipeline pipeline)
      throws IOException {
    Files.writeString(folder.resolve("a"), "\uFEFFone\r\n\ntwo");
    Files.writeString(folder.resolve("b"), "one\n");
    Files.writeString(folder.resolve("empty.gz"), "");
    Files.writeString(folder.resolve("_SUCCESS"), "hidden");

    PAssert.that(lines(pipeline, 2))
        .containsInAnyOrder(folder + "/a:1 one", folder + "/a:3 two", folder + "/b:1 one");
    pipeline.run();
  }

  @Test
  void tasksThatShareALargeFileReadEveryLineOnceUnderItsOwnNumber() throws IOException {
    List<String> lines =
        IntStream.rangeClosed(1, 30_000).mapToObj(number -> number + "x".repeat(100)).toList();
    Files.write(folder.resolve("large"), lines);

    List<Block> blocks =
        Pipelines.run(
            Pipeline.create().apply(ReadLines.of(TextFile.matching("file:" + folder), 3)));

    assertThat(blocks).hasSize(3);
    assertThat(blocks.stream().flatMap(block -> block.rows().stream()))
        .allMatch(row -> row.get(2).equals(row.get(1) + "x".repeat(100)))
        .map(row -> row.get(1))
        .hasSize(lines.size())
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "LZOP", "SNAPPY"})
  void aCutInTheSecondOfTwoJoinedFilesIsRefusedByName(Compression compression) throws IOException {
    ByteArrayOutputStream one = new ByteArrayOutputStream();
    try (OutputStream out = compression.compress(one)) {
      out.write("a line\n".repeat(100).getBytes(UTF_8));
    }
    Path file = folder.resolve("log." + compression.extension() + ".1");
    for (int kept : List.of(1, 6, one.size() - 1)) {
      Files.write(file, one.toByteArray());
      Files.write(file, Arrays.copyOf(one.toByteArray(), kept), StandardOpenOption.APPEND);
      Lines lines = Lines.planSplits(TextFile.matching("file:" + file), 1).get(0);

      assertThatThrownBy(() -> lines.forEachBlock(block -> {}))
          .hasMessageContaining(file + " is truncated or corrupt");
    }
  }

  private PCollection<String> lines(Pipeline pipeline, int slots) throws IOException {
    return pipeline
        .apply(ReadLines.of(TextFile.matching("file:" + folder + "/*"), slots))
        .apply(
            FlatMapElements.into(TypeDescriptors.strings())
                .via((Block block) ->
                    IntStream.range(0, block.size())
                        .mapToObj(row ->
                            ReadLines.position(block, row)
                                + " "
                                + block.text(ReadLines.LINE.name()).value(row))
                        .toList()));
  }
}
