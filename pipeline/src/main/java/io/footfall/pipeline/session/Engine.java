package io.footfall.pipeline.session;

import io.footfall.transforms.hive.PipelineLauncher;

/** Runs pipelines, on the runner that the user chose. */
public interface Engine extends PipelineLauncher {

  /** Starts the runner in the background. */
  void warmUp();

  /** How many tasks can run at once. */
  int slots();

  /** Whether tasks run in other processes, which may be on other machines. */
  boolean isCluster();
}
