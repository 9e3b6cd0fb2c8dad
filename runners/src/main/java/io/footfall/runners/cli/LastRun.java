package io.footfall.runners.cli;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a job's latest run ended, for {@code status}. Nothing is planned from it. It is saved as
 * {@code unfinished} at the start, which is what a run that was killed leaves.
 */
record LastRun(
    String run, String startedAt, String status, double seconds, @Nullable String error) {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  public static Optional<LastRun> read(WarehouseSession session, String job) throws IOException {
    try {
      return Optional.of(JSON.readValue(Storage.read(file(session, job)), LastRun.class));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  public void save(WarehouseSession session, String job) throws IOException {
    Storage.write(file(session, job), JSON.writeValueAsBytes(this));
  }

  private static Path file(WarehouseSession session, String job) {
    return new Path(session.stateDirectory(), "last-run-" + job + ".json");
  }
}
