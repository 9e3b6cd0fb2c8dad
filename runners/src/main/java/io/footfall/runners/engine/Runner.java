package io.footfall.runners.engine;

import io.footfall.pipeline.session.Engine;
import java.util.List;

/** Beam's runners that Footfall runs on. */
public enum Runner {
  SPARK,
  DIRECT;

  /** Starts nothing yet. */
  public Engine engine(List<String> beamOptions, ProgressDisplay display) {
    BeamOptions options = new BeamOptions(beamOptions);
    return this == SPARK ? new SparkEngine(options, display) : new DirectEngine(options, display);
  }
}
