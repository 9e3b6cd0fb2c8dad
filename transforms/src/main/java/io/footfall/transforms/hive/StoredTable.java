package io.footfall.transforms.hive;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.orc.OrcFiles;
import io.footfall.transforms.hcatalog.HCatalogTable;
import io.footfall.transforms.hcatalog.IntermediateFiles;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.table.StorageSpec;
import io.footfall.transforms.table.TableDefinitions;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * One run's view of a table: its published partitions, overlaid with those that the run has staged.
 * A step therefore reads the same way whether its input is from this run or an earlier one. An
 * absent table is empty, and is created when it is first published. An unpartitioned table has one
 * partition, with no values.
 *
 * <pre>{@code
 * StoredTable orders = warehouse.open(declaration);
 * orders.stage(List.of("2019-07-01"), writeResult, lineage);
 * new PublishPartitions(warehouse, lock).publish(orders);
 * }</pre>
 */
public final class StoredTable {
  /** The value of a partition key that stands for NULL. */
  public static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  /** The parameter that stores an unpartitioned table's default directory during a replacement. */
  static final String DEFAULT_LOCATION_PARAMETER = "footfall.home";

  private final Warehouse warehouse;
  private final HiveTable declared;
  private final Table definition;
  private final String run;
  private final TableFormat format;
  private final Map<List<String>, StoredPartition> published = new HashMap<>();
  private final Map<List<String>, StoredPartition> staged = new LinkedHashMap<>();
  private final Set<List<String>> inOtherFormats = new HashSet<>();
  private final PartitionSpool spool = new PartitionSpool(this);
  private final ConvertedFiles convertedFiles = new ConvertedFiles();

  StoredTable(
      Warehouse warehouse,
      HiveTable declared,
      Table definition,
      List<Partition> partitions,
      String run) {
    this.warehouse = warehouse;
    this.declared = declared;
    this.definition = definition;
    this.run = run;
    StorageSpec storageSpec = StorageSpec.of(definition.getSd(), definition.getParameters());
    format =
        new TableFormat(
            declared.toString(),
            TableDefinitions.fields(definition.getSd().getCols()),
            TableDefinitions.fields(definition.getPartitionKeys()),
            TableDefinitions.files(declared, definition),
            new Path(runDirectory(), "work").toString());
    for (Partition partition : partitions) {
      List<String> values = partition.getValues();
      PartitionMetadata metadata =
          PartitionMetadata.read(partition.getParameters(), describe(values)).orElse(null);
      published.put(
          values, new StoredPartition(this, values, partition.getSd().getLocation(), metadata));
      if (!storageSpec.readsAs(StorageSpec.of(partition.getSd(), definition.getParameters()))
          || (!hasNativeFormat() && hasRenamedColumns(partition))) {
        inOtherFormats.add(values);
      }
    }
  }

  /** HCatalog matches a partition's columns by name, and would read a renamed one as NULL. */
  private boolean hasRenamedColumns(Partition partition) {
    List<String> partitionColumns =
        Field.names(TableDefinitions.fields(partition.getSd().getCols()));
    List<String> tableColumns = Field.names(format.columns());
    int count = Math.min(partitionColumns.size(), tableColumns.size());
    return !partitionColumns.subList(0, count).equals(tableColumns.subList(0, count));
  }

  public HiveTable declared() {
    return declared;
  }

  public Optional<StoredPartition> partition(List<String> values) {
    return Optional.ofNullable(staged.getOrDefault(values, published.get(values)));
  }

  public List<StoredPartition> partitions() {
    Map<List<String>, StoredPartition> all = new HashMap<>(published);
    all.putAll(staged);
    return List.copyOf(all.values());
  }

  /**
   * The files that tasks read and write. For a table without a native format, these are
   * intermediate ORC files, which {@link #filesOf} and {@link #stage} convert with HCatalog.
   */
  public TableFormat format() {
    return format;
  }

  /**
   * What a scan of {@code partition} reads, in this table's {@link #format}. The files are valid
   * until the warehouse is closed.
   */
  public PartitionFiles filesOf(StoredPartition partition) {
    return new PartitionFiles(partition.values(), listScanFiles(partition), partition.rows());
  }

  /**
   * Prepares {@code partitions} for {@link #filesOf} and {@link StoredPartition#rows}. For a table
   * without a native format, this runs one pipeline where those would run one per partition.
   */
  public void prefetchPartitions(Collection<StoredPartition> partitions) {
    if (!hasNativeFormat()) {
      spool.spoolPartitions(partitions.stream().filter(each -> !isStaged(each)).toList());
    }
  }

  List<DataFile> listScanFiles(StoredPartition partition) {
    checkFormatOf(partition);
    if (hasNativeFormat()) {
      return partition.files();
    }
    return isStaged(partition)
        ? convertedFiles.getInputs(partition.files())
        : spool.getFiles(partition).files();
  }

  long countRows(StoredPartition partition) {
    return hasNativeFormat()
        ? partition.files().stream().mapToLong(format::rows).sum()
        : spool.getFiles(partition).rows();
  }

  boolean hasNativeFormat() {
    return !(format.files() instanceof IntermediateFiles);
  }

  boolean isWrittenByHCatalog() {
    return !hasNativeFormat()
        || (format.files() instanceof OrcFiles && warehouse.orcWriter() == OrcWriterKind.HCATALOG);
  }

  /** Refuses to let HCatalog read {@code location} where it would fail or find no files. */
  void checkReadableByHCatalog(String location) {
    if (format.files() instanceof IntermediateFiles intermediate) {
      intermediate.checkClassesExist();
      if (!HCatalogTable.isReadableLocation(location)) {
        throw ErrorCode.INCOMPATIBLE_TABLE.toException(
            "HCatalog can't read %s of %s, because the path has a comma or a glob character. Change the LOCATION, or use an ORC, Parquet or text table.",
            location, declared);
      }
    }
  }

  private boolean isStaged(StoredPartition partition) {
    return partition.equals(staged.get(partition.values()));
  }

  /** False for a partition that was written before its table's format was altered. */
  boolean isInTableFormat(StoredPartition partition) {
    return !inOtherFormats.contains(partition.values()) || isStaged(partition);
  }

  void checkFormatOf(StoredPartition partition) {
    if (!isInTableFormat(partition)) {
      throw ErrorCode.INCOMPATIBLE_TABLE.toException(
          "%s is stored in another format than its table. Rewrite it with Hive, then rerun.",
          describe(partition.values()));
    }
  }

  /** A partition of an external table keeps its directory when it is renamed. */
  void checkStagedLocationsAreFree() {
    Map<String, List<String>> stagedByPath = new HashMap<>();
    staged
        .keySet()
        .forEach(values -> stagedByPath.put(defaultDirectory(values).toUri().getPath(), values));
    for (StoredPartition other : published.values()) {
      for (Path ancestor = new Path(other.location());
          ancestor != null;
          ancestor = ancestor.getParent()) {
        List<String> values = stagedByPath.get(ancestor.toUri().getPath());
        if (values != null && !values.equals(other.values())) {
          throw ErrorCode.INCOMPATIBLE_TABLE.toException(
              "%s keeps its files where %s belongs. Move them and set its LOCATION, then rerun.",
              describe(other.values()), describe(values));
        }
      }
    }
  }

  /** Refuses a table that needs more than plain files, such as a bucketed one. */
  public StoredTable checkWritable() {
    TableDefinitions.checkWritable(declared, definition);
    return this;
  }

  /**
   * Makes the files that {@code writeResult} lists for the partition {@code values}, even none, its
   * next content. If HCatalog writes this table, the first call converts all of the table's files
   * in {@code writeResult} that {@link HCatalogWrite} has not.
   */
  public StoredPartition stage(List<String> values, WriteResult writeResult, Lineage lineage) {
    List<TaskCommitMessage.WrittenFile> written = writeResult.written(declared.toString(), values);
    if (isWrittenByHCatalog()) {
      convertFiles(writeResult);
      written = convertedFiles.getOutputs(written);
    }
    List<DataFile> files = written.stream().map(TaskCommitMessage.WrittenFile::file).toList();
    long rows = writeResult.rows(declared.toString(), values);
    PartitionMetadata metadata = new PartitionMetadata(run, rows, DataFile.digest(files), lineage);
    StoredPartition partition =
        new StoredPartition(this, values, defaultDirectory(values).toString(), metadata, files);
    staged.put(values, partition);
    return partition;
  }

  private void convertFiles(WriteResult writeResult) {
    // Jobs write only ORC tables, and only jobs read the task names in file names.
    try (TableConversion conversion = new TableConversion(this, hasNativeFormat())) {
      conversion.convertFiles(writeResult);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reverts to the published partitions. */
  public void discardStaged() {
    staged.clear();
  }

  /** Whether another program registered the partition, or left files where it would go. */
  public boolean isForeign(List<String> values) {
    return partition(values)
        .map(partition -> partition.metadata().isEmpty())
        .orElseGet(() ->
            new StoredPartition(this, values, defaultDirectory(values).toString(), null)
                .files().stream().anyMatch(file -> file.shard().isEmpty()));
  }

  /** The name of the partition {@code values}, for messages. */
  public String describe(List<String> values) {
    return values.isEmpty() ? declared.toString() : declared + "/" + partitionName(values);
  }

  public Path directory() {
    return new Path(
        definition
            .getParameters()
            .getOrDefault(DEFAULT_LOCATION_PARAMETER, definition.getSd().getLocation()));
  }

  boolean isPartitioned() {
    return !declared.partitionKeys().isEmpty();
  }

  Warehouse warehouse() {
    return warehouse;
  }

  ConvertedFiles convertedFiles() {
    return convertedFiles;
  }

  Table definition() {
    return definition;
  }

  String run() {
    return run;
  }

  Collection<StoredPartition> staged() {
    return List.copyOf(staged.values());
  }

  Collection<StoredPartition> published() {
    return List.copyOf(published.values());
  }

  Optional<StoredPartition> published(List<String> values) {
    return Optional.ofNullable(published.get(values));
  }

  void markPublished(StoredPartition partition) {
    List<String> values = partition.values();
    staged.remove(values);
    inOtherFormats.remove(values);
    published.put(
        values,
        partition.at(defaultDirectory(values).toString(), partition.metadata().orElse(null)));
  }

  Path hiddenDirectory() {
    return isPartitioned() ? new Path(directory(), Storage.HIDDEN) : getHiddenSibling(directory());
  }

  /**
   * The hidden directory for {@code directory}, which is replaced as a whole and so can't contain
   * it.
   */
  public static Path getHiddenSibling(Path directory) {
    return new Path(directory.getParent(), Storage.HIDDEN + "/beside/" + directory.getName());
  }

  Path runDirectory() {
    return new Path(hiddenDirectory(), run);
  }

  Path defaultDirectory(List<String> values) {
    return values.isEmpty() ? directory() : new Path(directory(), partitionName(values));
  }

  String partitionName(List<String> values) {
    return FileUtils.makePartName(Field.names(declared.partitionKeys()), values);
  }
}
