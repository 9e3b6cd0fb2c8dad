package io.footfall.transforms.hive;

import static java.util.stream.Collectors.toCollection;

import io.footfall.transforms.failure.ErrorCode;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * The metastore parameters that a run stores with each partition that it writes. They are the only
 * job state, so no other store can become inconsistent with the partitions.
 *
 * @param files the digest of the partition's own files, as they were written
 */
public record PartitionMetadata(String run, long rows, String files, Lineage lineage) {
  /** The version of the stored format. */
  public static final int FORMAT = 1;

  private static final String PREFIX = "footfall.";

  static Optional<PartitionMetadata> read(Map<String, String> parameters, String partition) {
    UnaryOperator<String> value = key -> parameters.getOrDefault(PREFIX + key, "");
    if (value.apply("format").isEmpty()) {
      return Optional.empty();
    }
    if (!value.apply("format").equals(Integer.toString(FORMAT))) {
      throw ErrorCode.UNSUPPORTED_FORMAT.toException(
          "%s is in format %s, which a later Footfall wrote. Upgrade Footfall.",
          partition, value.apply("format"));
    }
    NavigableSet<String> sources =
        Arrays.stream(value.apply("sources").split(",", -1))
            .filter(source -> !source.isEmpty())
            .collect(toCollection(TreeSet::new));
    return Optional.of(
        new PartitionMetadata(
            value.apply("run"),
            Long.parseLong(value.apply("rows")),
            value.apply("files"),
            new Lineage(
                value.apply("inputs"), Boolean.parseBoolean(value.apply("complete")), sources)));
  }

  Map<String, String> parameters() {
    return Map.of(
        PREFIX + "format", Integer.toString(FORMAT),
        PREFIX + "run", run,
        PREFIX + "rows", Long.toString(rows),
        PREFIX + "files", files,
        PREFIX + "inputs", lineage.inputs(),
        PREFIX + "complete", Boolean.toString(lineage.complete()),
        PREFIX + "sources", String.join(",", lineage.sources()));
  }
}
