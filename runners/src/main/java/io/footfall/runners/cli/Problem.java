package io.footfall.runners.cli;

import io.footfall.transforms.failure.FootfallException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Anything that was thrown, as the user is told of it. */
record Problem(Outcome outcome, String message) {
  /** A library that finds the disk full may delete what it had written, and so free a little. */
  private static final long NEARLY_FULL_BYTES = 16 << 20;

  static Problem of(Throwable thrown) {
    Optional<FootfallException> failure = FootfallException.find(thrown, FootfallException.class);
    if (failure.isPresent()) {
      return new Problem(
          Outcome.valueOf(failure.get().kind().name()), String.valueOf(failure.get().getMessage()));
    }
    if (FootfallException.find(thrown, OutOfMemoryError.class).isPresent()) {
      return new Problem(
          Outcome.FAULT,
          "Java ran out of memory. Give it more, with FOOTFALL_OPTS=-Xmx4g or spark-submit's --executor-memory.");
    }
    if (FootfallException.reason(thrown).contains("ExecutorLostFailure")) {
      return new Problem(
          Outcome.SERVICE,
          "Spark kept losing executors: "
              + FootfallException.reason(thrown)
              + ". Check the cluster, or give them more with --executor-memory, then run again.");
    }
    Optional<IOException> io = FootfallException.find(thrown, IOException.class);
    if (io.isPresent()) {
      String kind =
          io.get() instanceof java.nio.file.FileSystemException
              ? " (" + io.get().getClass().getSimpleName() + ")"
              : "";
      return new Problem(
          Outcome.SERVICE,
          "A file could not be read or written: "
              + FootfallException.reason(io.get())
              + kind
              + ". Check free space and permissions in the warehouse and the temporary directory, then run again.");
    }
    return new Problem(
        Outcome.FAULT,
        "This is a fault in Footfall: "
            + FootfallException.reason(thrown)
            + ". Please report it, with the log.");
  }

  /**
   * Also names a folder whose disk is full. Libraries often hide that cause: Derby reports "Feature
   * not implemented", and a codec that can't unpack itself looks like a fault.
   */
  static Problem of(Throwable thrown, List<Path> localFolders) {
    Problem problem = of(thrown);
    for (Path folder : problem.needsLog() ? localFolders : List.<Path>of()) {
      File disk = folder.toFile();
      long free = disk.getUsableSpace();
      if (disk.getTotalSpace() > 0 && free < NEARLY_FULL_BYTES) {
        return new Problem(
            Outcome.SERVICE,
            "The disk of %s is full, with %d KB left. Free some space, then run again. The failure was: %s."
                .formatted(folder, free >> 10, FootfallException.reason(thrown)));
      }
    }
    return problem;
  }

  /** Whether the libraries' logs could say more than the message does. */
  boolean needsLog() {
    return outcome == Outcome.FAULT || outcome == Outcome.SERVICE;
  }
}
