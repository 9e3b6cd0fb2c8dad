package io.footfall.pipeline.cube;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.daily.Times;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.storage.Digest;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.write.BufferedWriteTask;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.hadoop.fs.Path;

/**
 * A table of the warehouse. Any partition may hold any day, so the times of each are scanned once,
 * and again whenever its files change. The row counts are cached in a file.
 */
record HiveSource(CubeTables tables, StoredTable table) implements CubeSource {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String UNDATED = "undated";
  private static final CachedPartition UNSCANNED = new CachedPartition("", "", Map.of());

  /** An entry of the cache file, whose {@code rows} are keyed by day or {@link #UNDATED}. */
  record CachedPartition(String name, String digest, Map<String, Long> rows) {}

  static Optional<HiveSource> find(CubeTables tables) {
    return tables.cube().from() instanceof CubeSettings.Source.Hive from
        ? tables
            .session()
            .warehouse()
            .existing(from.database(), from.table())
            .map(table -> new HiveSource(tables, table))
        : Optional.empty();
  }

  HiveSource checkColumns() {
    listFields();
    return this;
  }

  /** A read-only command assumes that a changed partition holds the days that it held before. */
  @Override
  public SourceSnapshot takeSnapshot() {
    try {
      Map<String, CachedPartition> cache = readCache();
      List<StoredPartition> changed =
          table.partitions().stream()
              .filter(partition ->
                  !cache
                      .getOrDefault(getName(partition), UNSCANNED)
                      .digest
                      .equals(computeDigest(partition)))
              .toList();
      boolean scans = !changed.isEmpty() && tables.session().canWrite();
      Map<String, Map<String, Long>> rowsByPartition = new HashMap<>();
      cache.forEach((name, cached) -> rowsByPartition.put(name, cached.rows));
      if (scans) {
        changed.forEach(partition -> rowsByPartition.remove(getName(partition)));
        scanTimestamps(changed)
            .forEach((key, rows) ->
                rowsByPartition
                    .computeIfAbsent(key.name(), _ -> new TreeMap<>())
                    .put(Objects.toString(key.day(), UNDATED), rows));
      }
      List<CachedPartition> current =
          table.partitions().stream()
              .map(partition ->
                  new CachedPartition(
                      getName(partition),
                      computeDigest(partition),
                      rowsByPartition.getOrDefault(getName(partition), Map.of())))
              .toList();
      if (scans) {
        Storage.replace(getCacheFile(), JSON.writeValueAsBytes(current));
      }
      List<SourceSnapshot.Part> parts = new ArrayList<>();
      for (CachedPartition partition : current) {
        partition.rows.forEach((day, rows) ->
            parts.add(
                new SourceSnapshot.Part(
                    day.equals(UNDATED) ? null : LocalDate.parse(day),
                    partition.name,
                    partition.digest,
                    rows)));
      }
      return new SourceSnapshot(parts, scans || changed.isEmpty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<SourceSnapshot.RowsOfPart, Long> scanTimestamps(List<StoredPartition> partitions) {
    Times times = tables.times();
    ReadFiles read =
        readPartitions(
            partitions,
            listFields().stream().filter(field -> field.name().equals(times.column())).toList());
    return tables
        .session()
        .write(
            "Scanning " + this,
            1,
            pipeline ->
                pipeline
                    .apply("Read times", read)
                    .apply(
                        "Count by day",
                        MapElements.into(TypeDescriptor.of(BufferedWriteTask.class))
                            .via((Batch batch) -> SourceSnapshot.countByDay(batch, times)))
                    .apply("Report counts", WriteFiles.create()))
        .counts(SourceSnapshot.RowsOfPart.class);
  }

  @Override
  public Optional<String> key() {
    return Optional.empty();
  }

  @Override
  public Optional<Database> findDatabase() {
    return Optional.empty();
  }

  @Override
  public PCollection<Batch> read(
      Pipeline pipeline, NavigableSet<LocalDate> days, SourceSnapshot snapshot) {
    Set<String> names = new HashSet<>(snapshot.partNames(null));
    days.forEach(day -> names.addAll(snapshot.partNames(day)));
    List<StoredPartition> partitions =
        table.partitions().stream()
            .filter(partition -> names.contains(getName(partition)))
            .toList();
    return pipeline.apply("Read partitions", readPartitions(partitions, listFields()));
  }

  /** Each batch's source is its partition. */
  private ReadFiles readPartitions(List<StoredPartition> partitions, List<Field> fields) {
    table.prefetchPartitions(partitions);
    List<ScanTask> scans = new ArrayList<>();
    for (StoredPartition partition : partitions) {
      ScanTask.planSplits(table, fields, List.of(partition))
          .forEach(scan -> scans.add(scan.as(getName(partition))));
    }
    return ReadFiles.of(scans, 2 * tables.session().context().engine().slots());
  }

  private List<Field> listFields() {
    List<Field> all = table.declared().fields();
    Set<String> needed = CubeSource.columns(tables.cube(), toString(), Field.names(all));
    return all.stream().filter(field -> needed.contains(field.name())).toList();
  }

  private String getName(StoredPartition partition) {
    return table.describe(partition.values());
  }

  private String computeDigest(StoredPartition partition) {
    Times times = tables.times();
    return Digest.of(List.of(partition.digest(), times.column(), times.zone().getId()));
  }

  private Map<String, CachedPartition> readCache() throws IOException {
    try {
      return Stream.of(JSON.readValue(Storage.read(getCacheFile()), CachedPartition[].class))
          .collect(toMap(CachedPartition::name, cached -> cached));
    } catch (FileNotFoundException | JsonProcessingException e) {
      return Map.of();
    }
  }

  private Path getCacheFile() {
    return new Path(
        tables.session().stateDirectory(), "source-of-cube-" + tables.cube().name() + ".json");
  }

  @Override
  public String toString() {
    return table.declared().toString();
  }
}
