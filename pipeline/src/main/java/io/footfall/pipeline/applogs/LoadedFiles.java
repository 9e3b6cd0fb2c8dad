package io.footfall.pipeline.applogs;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.hive.PartitionMetadata;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * The names of the files that each day of ODS was loaded from, which are too many for its metadata.
 * A list is named for the digest in that metadata, so the two always agree.
 */
record LoadedFiles(WarehouseSession session) {
  private static final ObjectMapper JSON = new ObjectMapper();

  void save(Topic topic, LocalDate day, LogDirectories.Listing listing) {
    try {
      if (!listing.files().isEmpty()) {
        Storage.write(file(topic, day, listing.digest()), JSON.writeValueAsBytes(listing.names()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Absent where other scripts loaded the day. */
  Optional<Set<String>> of(Topic topic, LocalDate day) {
    Optional<PartitionMetadata> metadata = topic.ods().find(day).flatMap(StoredPartition::metadata);
    if (metadata.isEmpty() ? !topic.ods().hasRows(day) : metadata.get().rows() == 0) {
      return Optional.of(Set.of());
    }
    try {
      return metadata.isEmpty()
          ? Optional.empty()
          : Optional.of(
              Set.copyOf(
                  List.of(
                      JSON.readValue(
                          Storage.read(file(topic, day, metadata.get().lineage().inputs())),
                          String[].class))));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path file(Topic topic, LocalDate day, String digest) {
    return new Path(
        session.stateDirectory(),
        "loaded/" + topic.ods().table().declared() + "/" + day + "-" + digest + ".json");
  }
}
