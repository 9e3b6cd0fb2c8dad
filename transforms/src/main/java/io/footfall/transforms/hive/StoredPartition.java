package io.footfall.transforms.hive;

import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.storage.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The files and metadata of a published partition, or of one that this run has staged. */
public final class StoredPartition {
  private final StoredTable table;
  private final List<String> values;
  private final String location;
  private final @Nullable PartitionMetadata metadata;
  private @Nullable List<DataFile> files;
  private @Nullable String digestOfFiles;

  /** A published partition, whose files are listed when they are first needed. */
  StoredPartition(
      StoredTable table,
      List<String> values,
      String location,
      @Nullable PartitionMetadata metadata) {
    this.table = table;
    this.values = List.copyOf(values);
    this.location = location;
    this.metadata = metadata;
  }

  StoredPartition(
      StoredTable table,
      List<String> values,
      String location,
      PartitionMetadata metadata,
      List<DataFile> files) {
    this(table, values, location, metadata);
    this.files = List.copyOf(files);
  }

  /** A copy at {@code directory}, whose files are listed again. */
  StoredPartition at(String directory, @Nullable PartitionMetadata newMetadata) {
    return new StoredPartition(table, values, directory, newMetadata);
  }

  public List<String> values() {
    return values;
  }

  public String location() {
    return location;
  }

  /** Absent where Footfall did not write the partition. */
  public Optional<PartitionMetadata> metadata() {
    return Optional.ofNullable(metadata);
  }

  public List<DataFile> files() {
    if (files == null) {
      try {
        files = DataFile.list(new Path(location));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return files;
  }

  /** Whether Footfall wrote it, and its files are unchanged. */
  public boolean isIntact() {
    return metadata != null && metadata.files().equals(digestOfFiles());
  }

  /** Whether some of Footfall's files are missing, and no other program has added any. */
  public boolean hasLostFiles() {
    return metadata != null
        && !isIntact()
        && files().stream().allMatch(file -> file.shard().isPresent());
  }

  /** Whether Footfall computed it from inputs with the digest {@code inputs}. */
  public boolean isFrom(String inputs) {
    return metadata != null && metadata.lineage().inputs().equals(inputs);
  }

  /** Whether its period had ended when it was read. True for other programs' partitions. */
  public boolean isComplete() {
    return metadata == null || metadata.lineage().complete();
  }

  /** Whether it is complete and has lost no files. */
  public boolean isSettled() {
    return isComplete() && !hasLostFiles();
  }

  /** The recorded sources of its rows. */
  public NavigableSet<String> sources() {
    return metadata == null ? new TreeSet<>() : metadata.lineage().sources();
  }

  /** Changes whenever anything that is computed from this partition must be computed again. */
  public String digest() {
    return Digest.of(List.of(values.toString(), digestOfFiles(), "" + isComplete()));
  }

  /** The row count: from the metadata if the files are unchanged, and otherwise from the files. */
  public long rows() {
    return metadata != null && isIntact() ? metadata.rows() : table.countRows(this);
  }

  private String digestOfFiles() {
    if (digestOfFiles == null) {
      digestOfFiles = DataFile.digest(files());
    }
    return digestOfFiles;
  }
}
