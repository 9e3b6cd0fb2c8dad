package io.footfall.transforms.hive;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * Adds files to non-empty directories, which no single rename can do. The target paths are written
 * to a journal first, and the journal is deleted last. So the files of a failed or killed run can
 * be removed: immediately, or by {@link #undo} in the next run.
 */
public final class Append {
  private static final String JOURNAL = "appending.json";
  private static final ObjectMapper JSON = new ObjectMapper();

  private Append() {}

  /**
   * Moves all files or none.
   *
   * @param moves the target directory of each file
   * @param last an action that must also succeed, or the moves are rolled back
   */
  public static void files(Map<DataFile, Path> moves, Path runDirectory, Runnable last)
      throws IOException {
    Map<Path, Path> renames = new HashMap<>();
    moves.forEach(
        (file, directory) -> renames.put(file.path(), new Path(directory, file.path().getName())));
    Path journal = new Path(runDirectory, JOURNAL);
    Storage.write(
        journal, JSON.writeValueAsBytes(renames.values().stream().map(Path::toString).toList()));
    try {
      for (Map.Entry<Path, Path> rename : renames.entrySet()) {
        Storage.move(rename.getKey(), rename.getValue());
      }
      for (Path directory : Set.copyOf(moves.values())) {
        Storage.of(directory).create(new Path(directory, "_SUCCESS")).close();
      }
      last.run();
      Storage.delete(journal);
    } finally {
      undo(runDirectory);
    }
  }

  /** Removes the files of an unfinished append. */
  public static void undo(Path runDirectory) throws IOException {
    Path journal = new Path(runDirectory, JOURNAL);
    if (Storage.exists(journal)) {
      for (String file : JSON.readValue(Storage.read(journal), String[].class)) {
        Storage.delete(new Path(file));
      }
      Storage.delete(journal);
    }
  }
}
