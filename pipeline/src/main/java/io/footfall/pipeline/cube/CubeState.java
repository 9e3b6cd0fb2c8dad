package io.footfall.pipeline.cube;

import static java.util.stream.Collectors.joining;

import io.footfall.pipeline.job.JobSource;
import io.footfall.pipeline.job.StoredSnapshot;
import io.footfall.pipeline.plan.DayChange;
import io.footfall.pipeline.plan.StoredDays;
import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.storage.Digest;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares a snapshot of a cube's source with what each day of the detail recorded about it. */
final class CubeState implements JobSource, StoredDays {
  private final CubeTables tables;
  private final CubeSettings cube;
  private final Optional<CubeSource> source;
  private final String settingsDigest;
  private @Nullable SourceSnapshot snapshot;
  private NavigableSet<LocalDate> sourceDays = new TreeSet<>();

  /** Without a {@code source}, only the stored state is known. */
  CubeState(CubeTables tables, Optional<CubeSource> source) {
    this.tables = tables;
    this.cube = tables.cube();
    this.source = source;
    this.settingsDigest =
        Digest.of(
            List.of(
                cube.from().rows(),
                cube.time(),
                tables.times().zone().getId(),
                new TreeMap<>(CubeTables.sourceColumns(cube)).toString()));
  }

  CubeSource getSource() {
    return source.orElseThrow();
  }

  /** Scans the source on the first call. */
  SourceSnapshot getSnapshot() {
    if (snapshot == null) {
      snapshot =
          source
              .map(CubeSource::takeSnapshot)
              .orElseGet(() -> new SourceSnapshot(List.of(), false));
      sourceDays = snapshot.days();
    }
    return snapshot;
  }

  /** Includes the stored days after the source's first, so that their loss is noticed. */
  @Override
  public NavigableSet<LocalDate> findDays() {
    NavigableSet<LocalDate> days = getSnapshot().days();
    days.addAll(getLoadedDays().tailSet(days.isEmpty() ? LocalDate.MIN : days.first()));
    return days;
  }

  @Override
  public DayChange compare(LocalDate day) {
    long rows = getSnapshot().rowCount(day);
    Optional<StoredPartition> stored = tables.detail().findOwn(day);
    boolean isComplete = getSnapshot().isComplete();
    if (stored.isEmpty()) {
      return isComplete && rows == 0 && tables.detail().find(day).isEmpty()
          ? DayChange.EMPTY
          : DayChange.NONE;
    }
    Optional<String> loss = findLoss(day, rows);
    if (loss.isPresent()) {
      return isComplete ? DayChange.lost(loss.get()) : DayChange.NONE;
    }
    // In a database, a purge that spares some old rows looks just like a correction.
    if (rows < readSnapshot(day).rowCount() && getSource().findDatabase().isPresent()) {
      return DayChange.SHRUNK;
    }
    return rows > readSnapshot(day).rowCount() || !stored.get().isFrom(digestInputs(day))
        ? DayChange.MODIFIED
        : DayChange.NONE;
  }

  /**
   * Describes the loss if {@code day} has fewer {@code rows} than are stored, and has none, is the
   * source's first (as after a purge of old rows), or has lost a table or partition.
   */
  Optional<String> findLoss(LocalDate day, long rows) {
    StoredSnapshot stored = readSnapshot(day);
    boolean isLoss =
        rows < stored.rowCount()
            && (rows == 0
                || !stored.partsDigest().equals(digestParts(day))
                || sourceDays.lower(day) == null);
    return isLoss
        ? Optional.of(
            "The source of the cube %s has lost rows of %s: it has %d, and had %d"
                .formatted(cube.name(), day, rows, stored.rowCount()))
        : Optional.empty();
  }

  /** The lineage of {@code day}, now that its {@code rows} have been read. */
  Lineage createLineage(LocalDate day, long rows) {
    return new Lineage(
        digestInputs(day),
        tables.session().context().hasEnded(day),
        StoredSnapshot.Encoding.CUBE.encode(
            new StoredSnapshot(rows, digestParts(day), settingsDigest)));
  }

  @Override
  public NavigableSet<LocalDate> getLoadedDays() {
    return tables.detail().getLoadedDays();
  }

  @Override
  public Status getStatus(LocalDate day) {
    Optional<StoredPartition> stored = tables.detail().findOwn(day);
    if (stored.isPresent() && !readSnapshot(day).settingsDigest().equals(settingsDigest)) {
      return Status.INCOMPATIBLE;
    }
    return stored.filter(StoredPartition::isSettled).isPresent() ? Status.READ : Status.UNREAD;
  }

  @Override
  public void check(Consumer<String> passed) {
    passed.accept("source: " + getSource());
  }

  @Override
  public Optional<String> describeUnlistedDays() {
    return getSnapshot().isComplete()
        ? Optional.empty()
        : Optional.of("any day that is new in " + getSource());
  }

  @Override
  public Optional<Database> database() {
    return source.flatMap(CubeSource::findDatabase);
  }

  private StoredSnapshot readSnapshot(LocalDate day) {
    return StoredSnapshot.Encoding.CUBE.decode(
        tables.detail().findOwn(day).map(StoredPartition::sources).orElseGet(TreeSet::new));
  }

  private String digestParts(LocalDate day) {
    return Digest.of(getSnapshot().partNames(day));
  }

  private String digestInputs(LocalDate day) {
    return Digest.of(
        List.of(
            "settings=" + settingsDigest,
            getSnapshot().parts(day).stream().map(SourceSnapshot.Part::digest).collect(joining())));
  }
}
