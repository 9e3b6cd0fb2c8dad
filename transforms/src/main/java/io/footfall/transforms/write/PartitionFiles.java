package io.footfall.transforms.write;

import io.footfall.transforms.format.DataFile;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** The files of one partition and their row count: enough to plan its splits, on any worker. */
public record PartitionFiles(List<String> values, List<DataFile> files, long rows)
    implements Serializable {

  /** The union with {@code other} files of the same partition. */
  public PartitionFiles plus(PartitionFiles other) {
    return new PartitionFiles(
        values, Stream.concat(files.stream(), other.files.stream()).toList(), rows + other.rows);
  }
}
