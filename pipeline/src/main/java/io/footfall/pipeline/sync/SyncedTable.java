package io.footfall.pipeline.sync;

import static java.util.stream.Collectors.joining;

import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.SyncSettings;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.copy.ColumnMapping;
import io.footfall.transforms.copy.CopyRows;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;

/**
 * A Hive table with a partition for each day, and the MySQL tables that it is filled from.
 *
 * @param shards each with the columns that are copied
 */
record SyncedTable(List<JdbcScan> shards, DailyTable days) {
  private static final Field DAY = Field.string("day", "yyyy-MM-dd");

  /** An existing table keeps its columns: one that the source has gained is left out. */
  static SyncedTable open(WarehouseSession session, SyncSettings.Copy copy) throws IOException {
    List<JdbcScan> shards = find(session, copy);
    Optional<StoredTable> existing = session.openExisting(copy.intoDatabase(), copy.intoTable());
    List<String> columns =
        !copy.columns().isEmpty()
            ? copy.columns()
            : existing
                .map(table -> Field.names(table.declared().columns()))
                .orElseGet(() ->
                    shards.stream()
                        .flatMap(shard -> Field.names(shard.fields()).stream())
                        .distinct()
                        .toList());
    List<JdbcScan> selected = shards.stream().map(shard -> shard.selectColumns(columns)).toList();
    List<Field> fields = selected.getFirst().fields();
    if (Field.names(fields).contains(DAY.name())) {
      throw ErrorCode.INCOMPATIBLE_TABLE.toException(
          "%s has a column day, which is the name of its partition key. Leave it out with \"columns:\".",
          copy.table());
    }
    StoredTable table =
        existing.isPresent()
            ? existing.get()
            : session.open(
                new HiveTable(
                    copy.intoDatabase(),
                    copy.intoTable(),
                    "Copied from " + copy.table(),
                    fields,
                    List.of(DAY),
                    CompressionKind.SNAPPY,
                    false));
    if (!table.format().partitionKeys().equals(List.of(DAY.name()))) {
      throw ErrorCode.INCOMPATIBLE_TABLE.toException(
          "The Hive table %s must be partitioned by day alone. Name another in \"into:\".",
          table.declared());
    }
    return new SyncedTable(selected, new DailyTable(table));
  }

  private static List<JdbcScan> find(WarehouseSession session, SyncSettings.Copy copy) {
    String pattern =
        Stream.of(copy.table().split("\\*", -1)).map(Pattern::quote).collect(joining(".*"));
    List<JdbcScan> shards = new ArrayList<>();
    for (Database database : copy.sources()) {
      List<String> names =
          database.call(session.context().firstContact(), SqlTable::names).stream()
              .filter(name -> name.matches(pattern))
              .toList();
      if (names.isEmpty()) {
        throw ErrorCode.TABLE_NOT_FOUND.toException(
            "The %s has no table %s. Restore it, or correct the settings.", database, copy.table());
      }
      names.forEach(name -> shards.add(JdbcScan.ofTable(database, name)));
    }
    return shards;
  }

  StoredTable table() {
    return days.table();
  }

  /** The task that copies {@code rows} into {@code day}. */
  CopyRows createCopy(int index, List<JdbcScan> rows, LocalDate day, ZoneId zone) {
    ColumnMapping columnMapping =
        ColumnMapping.of(
            shards.getFirst().fields(), table().format(), Map.of(DAY.name(), day.toString()));
    return new CopyRows(table().declared() + "-" + day + "-" + index, rows, zone, columnMapping);
  }

  /**
   * Stages {@code copiedDays}. Refuses to shrink one because shards, or all of their rows, are
   * gone.
   */
  void stageDays(RunContext context, Collection<LocalDate> copiedDays, WriteResult written) {
    long nonEmptyShards = shards.stream().filter(JdbcScan::hasRows).count();
    for (LocalDate day : copiedDays) {
      List<String> values = days.valuesOf(day);
      if (days.hasRows(day) && written.rows(days.name(), values) == 0) {
        context
            .lossPolicy()
            .check(
                "%s has rows, and its source now has none of them"
                    .formatted(table().describe(values)));
      }
      long storedShards =
          days.find(day).stream()
              .flatMap(stored -> stored.sources().stream())
              .mapToLong(Long::parseLong)
              .sum();
      if (nonEmptyShards < storedShards) {
        context
            .lossPolicy()
            .check(
                "%s came from %d tables with rows, and there are %d now"
                    .formatted(table().describe(values), storedShards, nonEmptyShards));
      }
      table()
          .stage(
              values,
              written,
              new Lineage(
                  "", context.hasEnded(day), new TreeSet<>(Set.of(Long.toString(nonEmptyShards)))));
    }
  }
}
