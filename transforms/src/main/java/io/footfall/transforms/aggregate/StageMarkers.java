package io.footfall.transforms.aggregate;

import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Tells the driver when each stage of a pipeline started, through marker files. Stages run in
 * sequence, so this gives their durations, and the stage in which a pipeline failed.
 */
public record StageMarkers(String directory) implements Serializable {

  /** The stages that follow the extraction. */
  public enum Stage {
    AGGREGATE,
    EXPORT
  }

  /** Is called by the first tasks of {@code stage}. */
  void markStart(Stage stage) {
    try {
      Path marker = new Path(directory, stage.name());
      if (!Storage.exists(marker)) {
        Storage.of(marker).mkdirs(marker);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public NavigableMap<Stage, Instant> readStartTimes() {
    try {
      NavigableMap<Stage, Instant> startTimes = new TreeMap<>();
      for (FileStatus marker : Storage.list(new Path(directory))) {
        startTimes.put(
            Stage.valueOf(marker.getPath().getName()),
            Instant.ofEpochMilli(marker.getModificationTime()));
      }
      return startTimes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
