package io.footfall.runners.engine;

import io.footfall.transforms.failure.FootfallException;
import org.apache.beam.sdk.PipelineResult;

/** Checks how a pipeline ended. A runner returns from a cancelled one without an exception. */
final class PipelineStates {
  private PipelineStates() {}

  static void awaitDone(PipelineResult result) {
    PipelineResult.State state = result.waitUntilFinish();
    if (state != PipelineResult.State.DONE) {
      throw FootfallException.service(
          null, "The pipeline ended in the state %s. Its batch was not committed; rerun.", state);
    }
  }
}
