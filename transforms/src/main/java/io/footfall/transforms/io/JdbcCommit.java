package io.footfall.transforms.io;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.export.Change;
import io.footfall.transforms.export.Export;
import io.footfall.transforms.export.Loads;
import io.footfall.transforms.export.Replace;
import io.footfall.transforms.export.Replacement;
import io.footfall.transforms.export.ResultTable;
import io.footfall.transforms.export.TargetColumns;
import io.footfall.transforms.export.WriteStaging;
import io.footfall.transforms.jdbc.Database;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The staging table and commit of a {@link WriteJdbcTable}. The commit is idempotent: its
 * transaction records {@code writeId} in {@link Loads}, and a repeated commit finds it there.
 */
record JdbcCommit(Database database, TargetColumns columns, List<String> replaceKey, String writeId)
    implements Serializable {
  /** Stands for the period in {@link Loads}, which keeps one row for the table's last write. */
  private static final String LOAD_NAME = "rows";

  /** The row count and distinct replace keys of one shard. */
  record ShardSummary(long rowCount, Set<List<String>> keys) implements Serializable {}

  WriteStaging createStaging() {
    ResultTable table = declareTable(columns.getFields());
    Export.checkTarget(database, table);
    return new Export(database, writeId).createStaging(table, Map.of());
  }

  /** Publishes the staged rows, and returns their count. */
  long run(Iterable<ShardSummary> shards) {
    long rowCount = 0;
    Set<List<String>> keys = new HashSet<>();
    for (ShardSummary shard : shards) {
      rowCount += shard.rowCount();
      keys.addAll(shard.keys());
    }
    ResultTable table = declareTable(columns.getFields());
    if (!writeId.equals(Loads.digests(database, table.name()).get(LOAD_NAME))) {
      List<Replacement> replacement =
          List.of(
              new Replacement(keys, Map.of(), new Loads.Load(LOAD_NAME, writeId, rowCount, true)));
      prepareExport(new Replace(declareTable(columns.getNonFractionalFields()), replacement))
          .check();
      // No lock is needed. A later write drops this one's staging table, which fails this commit.
      prepareExport(new Replace(table, replacement)).publish((_, _) -> {});
      // Only after success, since a retry needs the staged rows. An Export drops the tables it
      // created.
      try (Export cleanup = new Export(database, writeId)) {
        var _ = cleanup.createStaging(table, Map.of());
      }
    }
    return rowCount;
  }

  private Export prepareExport(Change change) {
    Export export = new Export(database, writeId);
    export.add(change);
    return export;
  }

  private ResultTable declareTable(List<Field> fields) {
    // Text of unbounded length can't be indexed.
    List<String> index =
        fields.stream()
            .filter(field -> replaceKey.contains(field.name()) && !field.type().isString())
            .map(Field::name)
            .toList();
    return new ResultTable(
        columns.getTable(), "Rows from a Beam pipeline", fields, Set.of(), index, replaceKey);
  }
}
