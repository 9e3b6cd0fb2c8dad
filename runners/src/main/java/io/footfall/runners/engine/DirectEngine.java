package io.footfall.runners.engine;

import io.footfall.pipeline.session.Engine;
import java.util.function.Consumer;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Beam's DirectRunner, which holds each step's rows in memory: for small inputs and debugging. */
record DirectEngine(BeamOptions options, ProgressDisplay display) implements Engine {

  @Override
  public void warmUp() {}

  @Override
  public int slots() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Override
  public boolean isCluster() {
    return false;
  }

  @Override
  public void run(String title, int tasks, Consumer<Pipeline> steps) {
    // These checks of Footfall's own code encode every element several times. Tests turn them on.
    PipelineOptions settings =
        options.over("--enforceImmutability=false", "--enforceEncodability=false");
    settings.setRunner(DirectRunner.class);
    try (var _ = display.start(title)) {
      Pipeline pipeline = Pipeline.create(settings);
      steps.accept(pipeline);
      PipelineStates.awaitDone(pipeline.run());
    }
  }
}
