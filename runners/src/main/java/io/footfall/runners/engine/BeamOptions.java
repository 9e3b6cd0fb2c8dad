package io.footfall.runners.engine;

import io.footfall.transforms.failure.FootfallException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** The options that a user gave for Beam, which win over Footfall's own. */
record BeamOptions(List<String> given) {

  BeamOptions {
    if (!given.isEmpty()) {
      parse(given);
    }
  }

  /** Makes options from the given ones, and some of the form {@code --name=value}. */
  PipelineOptions over(String... defaults) {
    Stream<String> needed =
        Arrays.stream(defaults)
            .filter(option -> given.stream().noneMatch(other -> name(other).equals(name(option))));
    return parse(Stream.concat(needed, given.stream()).toList());
  }

  private static String name(String option) {
    return option.split("=", 2)[0];
  }

  private static PipelineOptions parse(List<String> options) {
    try {
      return PipelineOptionsFactory.fromArgs(options.toArray(String[]::new)).create();
    } catch (IllegalArgumentException e) {
      throw FootfallException.usage(
          "Beam refuses an option after --: %s.", FootfallException.reason(e));
    }
  }
}
