package io.footfall.pipeline.cube;

import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.block.Batch;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/** The table that a cube counts. Its blocks name their columns as the settings do. */
sealed interface CubeSource permits MySqlSource, HiveSource {
  /** Refuses a source that is absent, or lacks a column. */
  static CubeSource open(CubeTables tables) {
    return tables.cube().from() instanceof CubeSettings.Source.MySql from
        ? MySqlSource.open(tables, from)
        : HiveSource.find(tables)
            .orElseThrow(() ->
                absent(
                    tables,
                    "the Hive table " + tables.cube().from().rows(),
                    "Correct the name, or first run the job that makes it"))
            .checkColumns();
  }

  /** Counts and checksums the rows of each day. */
  SourceSnapshot takeSnapshot();

  /** The column that identifies a row, if there is one. */
  Optional<String> key();

  /** Reads at least the rows of some days, and all that have no day. */
  PCollection<Batch> read(Pipeline pipeline, NavigableSet<LocalDate> days, SourceSnapshot snapshot);

  /** Empty for a Hive table. */
  Optional<Database> findDatabase();

  /** The columns that a cube reads, after refusing any that its source lacks. */
  static Set<String> columns(CubeSettings cube, String source, Collection<String> existing) {
    Set<String> columns = new LinkedHashSet<>(List.of(cube.time()));
    columns.addAll(CubeTables.sourceColumns(cube).values());
    for (String column : columns) {
      if (!existing.contains(column)) {
        throw cube.places()
            .mistakeInColumn(
                column,
                "which "
                    + source
                    + " does not have. Its columns are: "
                    + String.join(", ", existing));
      }
    }
    return columns;
  }

  /** A table that was never read is more likely misnamed than lost. */
  static FootfallException absent(CubeTables tables, String source, String others) {
    return tables.aggregation().findOwnDays().isEmpty()
        ? tables
            .cube()
            .places()
            .mistakeIn("from", "names " + source + ", which does not exist. " + others)
        : ErrorCode.TABLE_NOT_FOUND.toException(
            "The source of the cube %s, %s, does not exist. Restore it, or correct \"from\". The stored results stay.",
            tables.cube().name(), source);
  }
}
