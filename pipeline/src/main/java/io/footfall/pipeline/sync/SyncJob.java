package io.footfall.pipeline.sync;

import io.footfall.pipeline.job.JobDefinition;
import io.footfall.pipeline.job.JobFactory;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.SyncSettings;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.read.JdbcScan;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Copies a small parent table whole each day, and of its large children the rows whose parent
 * changed.
 */
public record SyncJob(SyncSettings settings) implements JobFactory {
  static final String STEP = "copy";

  @Override
  public String name() {
    return "sync-" + settings.name();
  }

  @Override
  public NavigableMap<Step, String> stepNames() {
    return new TreeMap<>(Map.of(Step.EXTRACT, STEP));
  }

  /** Always opens the source, because its columns declare the Hive tables. */
  @Override
  public JobDefinition open(WarehouseSession session, boolean readsSource) throws IOException {
    SyncedTable parent = SyncedTable.open(session, settings.parent());
    Map<SyncSettings.Child, SyncedTable> children = new LinkedHashMap<>();
    for (SyncSettings.Child child : settings.children()) {
      SyncedTable table = SyncedTable.open(session, child.copy());
      parent.shards().forEach(shard -> shard.column(child.parentKey()));
      table.shards().forEach(shard -> checkKey(session, shard, child.key()));
      children.put(child, table);
    }
    RunContext context = session.context();
    SyncState state =
        new SyncState(
            context,
            new Changes(parent.shards(), settings.changed(), context.settings().timezone()),
            parent,
            children);
    List<DailyTable> tables = state.listTables().stream().map(SyncedTable::days).toList();
    return new JobDefinition(
        state,
        state,
        tables.stream().map(DailyTable::table).toList(),
        tables,
        List.of(),
        new SyncPipeline(context, state));
  }

  private static void checkKey(WarehouseSession session, JdbcScan child, String key) {
    SqlColumn column = child.column(key);
    if (!child.columns().contains(column)) {
      throw ErrorCode.INVALID_SETTING.toException(
          "The columns that are copied from %s must include its key, %s. Add it.",
          child.name(), key);
    }
    if (!child
        .database()
        .call(connection -> SqlTable.leadingColumns(connection, child.name()))
        .containsValue(column.name())) {
      session.warn(
          "No index of %s starts with %s, so each batch of keys reads the whole table."
              .formatted(child.name(), key));
    }
  }
}
