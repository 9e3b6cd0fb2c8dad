package io.footfall.transforms.failure;

/**
 * Is called before every change that readers can observe. A run that has lost its lock throws here,
 * so it can't overwrite the work of its successor.
 */
public interface CommitGuard {
  /** Precedes {@code step} on {@code target}: a table, partition, directory or database. */
  void before(CommitStep step, String target);
}
