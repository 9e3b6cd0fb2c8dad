package io.footfall.transforms.copy;

import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.hive.Append;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.lock.WriteLock;
import io.footfall.transforms.storage.Permissions;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A locked output directory that belongs to no table. Files are written in a hidden sibling
 * directory. To replace it, the old directory is moved away and the new one is renamed. To add
 * files, it uses {@link Append}.
 *
 * <pre>{@code
 * try (Folder output = Folder.open(directory)) {
 *   output.replace(write(output.format(fields, ParquetFiles.SNAPPY)));
 * }
 * }</pre>
 */
public final class Folder implements Closeable {
  private final Path directory;
  private final Path run;
  private final WriteLock lock;

  private Folder(Path directory, Path run, WriteLock lock) {
    this.directory = directory;
    this.run = run;
    this.lock = lock;
  }

  /** Acquires the lock, and rolls back the incomplete changes of a killed run. */
  public static Folder open(Path directory) throws IOException {
    Path hidden = StoredTable.getHiddenSibling(directory);
    Path locks = new Path(directory.getParent(), Storage.HIDDEN + "/locks");
    // Other users may import into sibling directories, as in /tmp.
    Storage.of(directory).mkdirs(directory.getParent());
    Permissions.createSharedDirectory(locks);
    Permissions.createSharedDirectory(hidden.getParent());
    WriteLock lock =
        WriteLock.tryAcquire(new Path(locks, directory.getName()))
            .orElseThrow(() ->
                FootfallException.locked(
                    "Another run is writing to %s. Try again later.", directory));
    Folder output = new Folder(directory, new Path(hidden, "files"), lock);
    output.cleanUp();
    Permissions.createPrivateDirectory(output.run);
    return output;
  }

  public TableFormat format(List<Field> fields, FileFormat files) {
    return new TableFormat(
        directory.toString(), fields, List.of(), files, new Path(run, "work").toString());
  }

  public Path scratchDirectory() {
    return new Path(run, "scratch");
  }

  public void append(WriteResult writeResult) throws IOException {
    lock.before(CommitStep.APPEND_FILES, directory.toString());
    Storage.of(directory).mkdirs(directory);
    Append.files(
        listFiles(writeResult).stream().collect(toMap(file -> file, file -> directory)),
        run,
        () -> {});
  }

  public void replace(WriteResult writeResult) throws IOException {
    Path staged = new Path(run, "staged");
    Storage.write(new Path(staged, "_SUCCESS"), new byte[0]);
    for (DataFile file : listFiles(writeResult)) {
      Storage.move(file.path(), new Path(staged, file.path().getName()));
    }
    Permissions.copyPermissions(directory, staged);
    lock.before(CommitStep.REPLACE_FILES, directory.toString());
    if (Storage.exists(directory)) {
      Storage.move(directory, replaced());
    }
    Storage.move(staged, directory);
  }

  private List<DataFile> listFiles(WriteResult writeResult) {
    return writeResult.written(directory.toString(), List.of()).stream()
        .map(TaskCommitMessage.WrittenFile::file)
        .toList();
  }

  private Path replaced() {
    return new Path(run, "replaced");
  }

  private void cleanUp() throws IOException {
    lock.before(CommitStep.DELETE_SCRATCH_FILES, "scratch files");
    Append.undo(run);
    if (Storage.exists(replaced()) && !Storage.exists(directory)) {
      Storage.move(replaced(), directory);
    }
    Storage.delete(run);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      cleanUp();
    }
  }
}
