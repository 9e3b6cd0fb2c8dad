package io.footfall.pipeline.events;

import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.EventsSettings;
import io.footfall.transforms.aggregate.ExportPeriods;
import io.footfall.transforms.aggregate.ResultTarget;
import io.footfall.transforms.aggregate.StagePartitions;
import io.footfall.transforms.export.Export;
import io.footfall.transforms.export.FactTable;
import io.footfall.transforms.export.Loads;
import io.footfall.transforms.export.Lookup;
import io.footfall.transforms.export.ResultTable;
import io.footfall.transforms.export.Upsert;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.time.Period;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A fact table of the star schema. The export's transaction upserts its rows, then updates the
 * running totals, or copies the view depth to Hive.
 */
record FactTarget(
    Kind kind, WarehouseSession session, EventsSettings settings, StoredFacts storedFacts)
    implements ResultTarget {

  /** The three fact tables. */
  enum Kind {
    BY_PLATFORM,
    BY_BROWSER,
    VIEW_DEPTH
  }

  @Override
  public String name() {
    return kind == Kind.VIEW_DEPTH ? Star.VIEW_DEPTH : getFactTable().name();
  }

  @Override
  public ResultTable table() {
    return getFactTable().columns();
  }

  @Override
  public Set<LocalDate> findDays(Supplier<NavigableSet<LocalDate>> knownDays) {
    return storedFacts.days();
  }

  /** The counts by platform stand for all three tables. */
  @Override
  public boolean mayHave(Period partition) {
    return kind == Kind.BY_PLATFORM && storedFacts.has(partition);
  }

  /** It takes one connection, so that no two tasks add the same dimension row. */
  @Override
  public ExportPeriods.Table prepareExport(
      Database database, Export export, StagePartitions partitions) {
    FactTable facts = getFactTable();
    return new ExportPeriods.Table(
        partitions, createKeyResolver(facts), 1, export.createStaging(facts.columns(), Map.of()));
  }

  @Override
  public void addChange(Export export, NavigableMap<Period, Loads.Load> loads) {
    FactTable facts = getFactTable();
    KeyResolver resolver = createKeyResolver(facts);
    Lookup dates = resolver.resolveDates(loads.keySet());
    Map<String, Set<Long>> scope = new HashMap<>(Map.of(dates.idColumn(), dates.allIds()));
    if (kind == Kind.VIEW_DEPTH) {
      scope.put(Star.KPI_ID.name(), resolver.resolveKpis().allIds());
      export.beforeCommit(connection -> copyToHive(connection, facts));
    } else {
      export.beforeCommit(
          connection -> connection.execute(RunningTotals.from(loads.firstKey().lastDay(), facts)));
    }
    export.add(new Upsert(facts, scope, List.copyOf(loads.values())));
  }

  private FactTable getFactTable() {
    return switch (kind) {
      case BY_PLATFORM -> Star.BY_PLATFORM;
      case BY_BROWSER -> Star.BY_BROWSER;
      case VIEW_DEPTH -> Star.viewDepth(settings.target());
    };
  }

  private KeyResolver createKeyResolver(FactTable facts) {
    return new KeyResolver(
        settings.target(), kind, facts.keys().get(1).name(), Map.copyOf(settings.kpiIds()));
  }

  /** Precedes the commit, so that no export is recorded without its copy. */
  private boolean copyToHive(Session connection, FactTable depth) throws SQLException {
    try {
      Star.hiveCopy(settings.database())
          .replace(session.warehouse(), session::beforeCommitStep, depth.readRows(connection));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return true;
  }
}
