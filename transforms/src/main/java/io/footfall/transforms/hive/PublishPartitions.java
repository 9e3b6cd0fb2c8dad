package io.footfall.transforms.hive;

import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.storage.Permissions;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/**
 * Publishes a table's staged partitions, so that a query sees either the old or the new content of
 * each.
 *
 * <p>First each partition's files are moved into a hidden directory. A <b>new</b> partition is
 * renamed to its default location, then registered. To <b>replace</b> one:
 *
 * <ol>
 *   <li>the metastore is pointed at the hidden directory, with the new metadata;
 *   <li>the old directory is moved aside, and a copy of the new one is renamed to its path;
 *   <li>the metastore is pointed back.
 * </ol>
 *
 * <p>After a crash at any point the metastore refers to a complete directory, and {@link #recover}
 * finishes the commit. Each metastore call is atomic and idempotent. No directory that the
 * metastore may refer to is deleted here, and hidden and replaced directories are retained for a
 * day, for running queries.
 */
public final class PublishPartitions {
  private static final Duration RETENTION = Duration.ofDays(1);

  private final Warehouse warehouse;
  private final CommitGuard commitGuard;

  public PublishPartitions(Warehouse warehouse, CommitGuard commitGuard) {
    this.warehouse = warehouse;
    this.commitGuard = commitGuard;
  }

  /** Publishes the staged partitions, and creates the table if it is absent. */
  public void publish(StoredTable table) throws IOException {
    table.checkStagedLocationsAreFree();
    commitGuard.before(CommitStep.PUBLISH_TABLE, table.declared().toString());
    List<StoredPartition> added = new ArrayList<>();
    List<StoredPartition> replaced = new ArrayList<>();
    for (StoredPartition staged : table.staged()) {
      (table.published(staged.values()).isPresent() ? replaced : added)
          .add(collectFiles(table, staged));
    }
    add(table, added);
    createRegistrar(table).setLocations(replaced, StoredPartition::location);
    restoreDefaultLocation(table, replaced);
  }

  /**
   * Appends the staged files to the published partitions. These then have no single lineage, and so
   * no metadata.
   */
  public void append(StoredTable table) throws IOException {
    table.checkStagedLocationsAreFree();
    Map<DataFile, Path> moves = new HashMap<>();
    List<StoredPartition> added = new ArrayList<>();
    List<StoredPartition> extended = new ArrayList<>();
    for (StoredPartition staged : table.staged()) {
      Optional<StoredPartition> old = table.published(staged.values());
      old.ifPresent(table::checkFormatOf);
      String directory = old.orElse(staged).location();
      staged.files().forEach(file -> moves.put(file, new Path(directory)));
      (old.isPresent() ? extended : added).add(staged.at(directory, null));
    }
    commitGuard.before(CommitStep.APPEND_FILES, table.declared().toString());
    Append.files(
        moves,
        table.runDirectory(),
        () -> {
          createRegistrar(table).add(added);
          createRegistrar(table).setLocations(extended, StoredPartition::location);
        });
  }

  /** Finishes the commits of killed runs, drops their staging tables and deletes expired files. */
  public void recover(StoredTable table) throws IOException {
    String hidden = table.hiddenDirectory() + "/";
    List<StoredPartition> unfinished =
        table.published().stream()
            .filter(partition ->
                partition.location().startsWith(hidden) && partition.metadata().isPresent())
            .toList();
    for (StoredPartition partition : unfinished) {
      // Queries have read this directory until now, so its retention period starts now.
      Path run = new Path(partition.location()).getParent();
      Storage.of(run).setTimes(run, Instant.now().toEpochMilli(), -1);
    }
    restoreDefaultLocation(table, unfinished);
    long expired = Instant.now().minus(RETENTION).toEpochMilli();
    for (FileStatus run : Storage.list(table.hiddenDirectory())) {
      Append.undo(run.getPath());
      StagingTable.dropAll(table, run.getPath());
      Storage.delete(
          run.getModificationTime() < expired ? run.getPath() : new Path(run.getPath(), "work"));
    }
  }

  /** Deletes what this run wrote and did not publish. */
  public static void discardWork(StoredTable table) throws IOException {
    Storage.delete(new Path(table.format().workDirectory()));
    table.convertedFiles().clear();
    Storage.deleteIfEmpty(table.runDirectory());
    Storage.deleteIfEmpty(table.hiddenDirectory());
  }

  /** Moves only the files of accepted attempts. The others stay in the work directory. */
  private static StoredPartition collectFiles(StoredTable table, StoredPartition staged)
      throws IOException {
    Path directory = new Path(table.runDirectory(), "staged-" + Storage.uniqueName());
    Storage.of(directory).create(new Path(directory, "_SUCCESS")).close();
    Permissions.copyPermissions(table.defaultDirectory(staged.values()), directory);
    for (DataFile file : staged.files()) {
      Storage.move(file.path(), new Path(directory, file.path().getName()));
    }
    StoredPartition gathered = staged.at(directory.toString(), staged.metadata().orElseThrow());
    if (!gathered.isIntact()) {
      throw FootfallException.service(
          null,
          "The files of %s differ from those that its writers reported. Check the disk, then rerun.",
          table.describe(staged.values()));
    }
    return gathered;
  }

  private void add(StoredTable table, List<StoredPartition> partitions) throws IOException {
    for (StoredPartition partition : partitions) {
      moveToDefaultLocation(table, partition, new Path(partition.location()));
    }
    createRegistrar(table).add(partitions);
    partitions.forEach(table::markPublished);
  }

  private void restoreDefaultLocation(StoredTable table, List<StoredPartition> partitions)
      throws IOException {
    for (StoredPartition partition : partitions) {
      Path hidden = new Path(partition.location());
      Path copy = new Path(table.format().workDirectory(), Storage.uniqueName());
      FileSystem files = Storage.of(hidden);
      FileUtil.copy(files, hidden, files, copy, false, Storage.configuration());
      Permissions.copyPermissions(hidden, copy);
      moveToDefaultLocation(table, partition, copy);
    }
    createRegistrar(table)
        .setLocations(
            partitions, partition -> table.defaultDirectory(partition.values()).toString());
    partitions.forEach(table::markPublished);
  }

  private void moveToDefaultLocation(StoredTable table, StoredPartition partition, Path directory)
      throws IOException {
    Path target = table.defaultDirectory(partition.values());
    if (Storage.exists(target)) {
      commitGuard.before(CommitStep.MOVE_OLD_DIRECTORY, table.describe(partition.values()));
      Storage.move(target, new Path(table.runDirectory(), "replaced-" + Storage.uniqueName()));
    }
    commitGuard.before(CommitStep.MOVE_NEW_DIRECTORY, table.describe(partition.values()));
    Storage.move(directory, target);
  }

  private PartitionRegistrar createRegistrar(StoredTable table) {
    return new PartitionRegistrar(warehouse, commitGuard, table);
  }
}
