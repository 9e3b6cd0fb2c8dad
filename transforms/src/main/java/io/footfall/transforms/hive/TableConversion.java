package io.footfall.transforms.hive;

import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.hcatalog.CountRecords;
import io.footfall.transforms.hcatalog.WriteRecords;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.StageInput;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskCommitMessage.WrittenFile;
import io.footfall.transforms.write.WriteResult;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.hadoop.fs.Path;

/**
 * Rewrites one table's intermediate files with HCatalog. One {@code HCatalogIO.write} has one
 * destination and chooses its own file names, so each {@link FileGroup} gets a {@link
 * StagingTable}.
 */
final class TableConversion implements Closeable {
  private static final int MAX_ATTEMPTS = 3;
  private static final long MAX_BATCH_ROWS = 100_000;
  private static final long MAX_BATCH_BYTES = 32 << 20;

  private final StoredTable table;
  private final boolean keepsTaskNames;
  private final List<StagingTable> stagingTables = new ArrayList<>();

  /** The staging tables that {@link #addWrites} writes to. */
  private final List<StagingTable> reservedTables = new ArrayList<>();

  /** Reports, from inside a pipeline, which group it wrote into which staging table. */
  private record Assignment(String stagingTable, FileGroup group) implements Counter {}

  private record Write(FileGroup group, StagingTable stagingTable) {}

  TableConversion(StoredTable table, boolean keepsTaskNames) {
    this.table = table;
    this.keepsTaskNames = keepsTaskNames;
  }

  void reserveStagingTables(int count) {
    while (reservedTables.size() < count) {
      reservedTables.add(createStagingTable());
    }
  }

  /**
   * Writes the group at each index into the reserved staging table at that index.
   *
   * @return a function that makes the message from which {@link #convertFiles} learns that mapping
   */
  SerializableFunction<WriteResult, TaskCommitMessage> addWrites(StageInput input) {
    TableFormat format = table.format();
    boolean byTask = keepsTaskNames;
    List<String> names = reservedTables.stream().map(StagingTable::getName).toList();
    SerializableFunction<WriteResult, List<Assignment>> assigner =
        result -> {
          List<FileGroup> groups = FileGroup.listGroups(result, format.table(), byTask);
          return IntStream.range(0, Math.min(names.size(), groups.size()))
              .mapToObj(index -> new Assignment(names.get(index), groups.get(index)))
              .toList();
        };
    for (int index = 0; index < names.size(); index++) {
      String stagingName = names.get(index);
      String stepName = format.table() + " #" + index;
      PCollection<ScanTask> scans =
          input.planTasks(
              "Plan " + stepName,
              1,
              ScanTask.class,
              result ->
                  assigner.apply(result).stream()
                      .filter(assignment -> assignment.stagingTable.equals(stagingName))
                      .flatMap(assignment -> planScans(format, assignment.group).stream())
                      .toList());
      addWrite(scans, stepName, reservedTables.get(index), MAX_BATCH_ROWS);
    }
    return result ->
        new TaskCommitMessage(
            format.table(),
            List.of(),
            assigner.apply(result).stream().collect(toMap(assignment -> assignment, _ -> 1L)));
  }

  /** Ensures that each of the table's files in {@code result} has a verified conversion. */
  void convertFiles(WriteResult result) throws IOException {
    Set<Assignment> assignments = result.counts(Assignment.class).keySet();
    List<Write> writes = new ArrayList<>();
    for (StagingTable reserved : reservedTables) {
      assignments.stream()
          .filter(assignment -> assignment.stagingTable.equals(reserved.getName()))
          .findAny()
          .ifPresent(assignment -> writes.add(new Write(assignment.group, reserved)));
    }
    reservedTables.clear();
    acceptWrites(writes);
    for (int attempt = 0; ; attempt++) {
      List<FileGroup> pending =
          FileGroup.listGroups(
              filterFiles(result, file -> !table.convertedFiles().containsFile(file.file())),
              table.format().table(),
              keepsTaskNames);
      if (pending.isEmpty()) {
        return;
      }
      if (attempt == MAX_ATTEMPTS) {
        throw ErrorCode.ROW_COUNT_MISMATCH.toException(
            "HCatalog did not write exactly the %d rows of %s in %d attempts. A retried task writes its rows twice: fix the task failures in the log, then rerun.",
            pending.getFirst().getRowCount(),
            table.describe(pending.getFirst().partition()),
            MAX_ATTEMPTS);
      }
      acceptWrites(runWrites(pending));
    }
  }

  /** {@code result} with the outputs of {@link #convertFiles} in place of their inputs. */
  WriteResult replaceFiles(WriteResult result) {
    String name = table.format().table();
    List<WrittenFile> outputs =
        result.partitions(name).stream()
            .flatMap(partition ->
                table.convertedFiles().getOutputs(result.written(name, partition)).stream())
            .toList();
    return filterFiles(result, file -> !file.table().equals(name))
        .plus(WriteResult.of(List.of(new TaskCommitMessage(name, outputs, Map.of()))));
  }

  private static WriteResult filterFiles(WriteResult result, Predicate<WrittenFile> isRetained) {
    return WriteResult.of(
        result.messages().stream()
            .map(message ->
                new TaskCommitMessage(
                    message.task(),
                    message.files().stream().filter(isRetained).toList(),
                    message.counters(),
                    message.errors()))
            .toList());
  }

  private List<Write> runWrites(List<FileGroup> groups) {
    List<Write> writes =
        groups.stream().map(group -> new Write(group, createStagingTable())).toList();
    table
        .warehouse()
        .launcher()
        .run(
            "Writing " + table.declared() + " with HCatalog",
            1,
            pipeline -> {
              for (int index = 0; index < writes.size(); index++) {
                FileGroup group = writes.get(index).group;
                List<ScanTask> scans = planScans(table.format(), group);
                long bytesPerRow =
                    Math.ceilDiv(DataFile.totalBytes(group.getDataFiles()), group.getRowCount());
                String name = table.declared() + " #" + index;
                addWrite(
                    pipeline.apply(
                        "Plan " + name, Spread.over(scans.size(), scans, ScanTask.class)),
                    name,
                    writes.get(index).stagingTable,
                    Math.clamp(MAX_BATCH_BYTES / bytesPerRow, 1, MAX_BATCH_ROWS));
              }
            });
    return writes;
  }

  private static List<ScanTask> planScans(TableFormat format, FileGroup group) {
    List<Field> primitiveFields =
        format.columns().stream()
            .filter(field -> field.type().kind() != Field.Kind.NESTED)
            .toList();
    return ScanTask.planSplits(format, primitiveFields, List.of(group.toPartitionFiles()));
  }

  private void addWrite(
      PCollection<ScanTask> scans, String name, StagingTable stagingTable, long batchSize) {
    scans
        .apply("Read " + name, ParDo.of(new ReadBlocksFn()))
        .apply(
            "Write " + name,
            WriteRecords.to(stagingTable.toHCatalogTable(), table.format().columns(), batchSize));
  }

  /** Records the conversions of those {@code writes} whose row counts match. */
  private void acceptWrites(List<Write> writes) throws IOException {
    // Files are listed before they are counted, so those of a late duplicate attempt are left out.
    List<List<DataFile>> listings = new ArrayList<>();
    for (Write write : writes) {
      listings.add(DataFile.list(write.stagingTable.directory()));
    }
    List<Long> rowCounts = countRows(writes, listings);

    for (int index = 0; index < writes.size(); index++) {
      FileGroup group = writes.get(index).group;
      if (rowCounts.get(index) == group.getRowCount()) {
        table.convertedFiles().addConversion(group.files(), moveFiles(group, listings.get(index)));
      }
    }
  }

  /** ORC files have row counts in their footers. Other formats are read back with HCatalog. */
  private List<Long> countRows(List<Write> writes, List<List<DataFile>> listings) {
    if (writes.isEmpty() || table.hasNativeFormat()) {
      return listings.stream()
          .map(files -> files.stream().mapToLong(table.format()::rows).sum())
          .toList();
    }
    WriteResult counts =
        table
            .warehouse()
            .runTransforms(
                "Verifying " + table.declared(),
                writes.stream()
                    .map(write -> CountRecords.of(write.stagingTable.toHCatalogTable()))
                    .toList(),
                new Path(table.format().workDirectory()));
    return writes.stream()
        .map(write -> CountRecords.getRowCount(counts, write.stagingTable.toHCatalogTable()))
        .toList();
  }

  /** Moves {@code files} to the work directory. The first one carries the group's row count. */
  private List<WrittenFile> moveFiles(FileGroup group, List<DataFile> files) throws IOException {
    TableFormat format = table.format();
    String extension = table.hasNativeFormat() ? format.files().extension() : "data";
    List<WrittenFile> moved = new ArrayList<>();
    for (DataFile file : files) {
      Path path = new Path(format.workDirectory(), DataFile.newName(group.taskName(), extension));
      Storage.move(file.path(), path);
      moved.add(
          new WrittenFile(
              format.table(),
              group.partition(),
              new DataFile(path.toString(), file.bytes(), 0),
              moved.isEmpty() ? group.getRowCount() : 0));
    }
    return moved;
  }

  private StagingTable createStagingTable() {
    StagingTable stagingTable = StagingTable.allocate(table);
    table.checkReadableByHCatalog(stagingTable.directory().toString());
    stagingTables.add(stagingTable);
    stagingTable.create();
    return stagingTable;
  }

  @Override
  public void close() throws IOException {
    while (!stagingTables.isEmpty()) {
      stagingTables.removeLast().drop();
    }
  }

  /** Emits small blocks, since SparkRunner buffers all records that one element turns into. */
  private static final class ReadBlocksFn extends DoFn<ScanTask, Block> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void readBlocks(@Element ScanTask scan, OutputReceiver<Block> output) {
      ReadFiles.forEachBlock(scan, output::output);
    }
  }
}
