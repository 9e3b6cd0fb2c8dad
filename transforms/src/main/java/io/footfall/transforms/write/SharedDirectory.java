package io.footfall.transforms.write;

import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A directory that the driver creates and every worker must see. Files on a worker's own disk would
 * never be found, and their rows would count as none.
 */
public record SharedDirectory(String location) implements Serializable {

  /** Lets every write of a pipeline verify the directory before it starts. */
  public interface Options extends PipelineOptions {
    @Nullable String getSharedDirectory();

    void setSharedDirectory(String location);
  }

  public static SharedDirectory create(Path directory) {
    try {
      Storage.of(directory).mkdirs(directory);
      return new SharedDirectory(directory.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path path() {
    return new Path(location);
  }

  /** Is called on a worker. */
  public void checkVisible() throws IOException {
    if (!Storage.exists(path())) {
      throw FootfallException.usage(
          "A worker can't see %s, which the driver created. On a cluster, keep the warehouse on Hadoop's file system.",
          location);
    }
  }
}
