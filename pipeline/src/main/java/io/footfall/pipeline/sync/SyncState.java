package io.footfall.pipeline.sync;

import static java.util.stream.Collectors.toCollection;

import io.footfall.pipeline.job.JobSource;
import io.footfall.pipeline.plan.StoredDays;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.settings.SyncSettings;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A sync's source tables, and the days that their Hive tables hold. */
record SyncState(
    RunContext context,
    Changes changes,
    SyncedTable parent,
    Map<SyncSettings.Child, SyncedTable> children)
    implements JobSource, StoredDays {

  /** In commit order. The parent is last, because its copy of a day is never replaced. */
  List<SyncedTable> listTables() {
    return Stream.concat(children.values().stream(), Stream.of(parent)).toList();
  }

  /** The parent is copied for every day from its first change to yesterday. */
  @Override
  public NavigableSet<LocalDate> findDays() {
    NavigableSet<LocalDate> days = new TreeSet<>(changes.days().headSet(context.yesterday(), true));
    if (!days.isEmpty()) {
      days.addAll(new Spans.Span(days.last(), context.yesterday()).days());
    }
    return days;
  }

  @Override
  public Optional<Database> database() {
    return Optional.of(parent.shards().getFirst().database());
  }

  @Override
  public void check(Consumer<String> passed) {
    listTables()
        .forEach(table ->
            passed.accept(
                "source of %s: %d tables".formatted(table.days().name(), table.shards().size())));
  }

  @Override
  public NavigableSet<LocalDate> getLoadedDays() {
    return listTables().stream()
        .flatMap(table -> table.days().getLoadedDays().stream())
        .collect(toCollection(TreeSet::new));
  }

  @Override
  public Status getStatus(LocalDate day) {
    return listTables().stream().allMatch(table -> table.days().isRead(day))
        ? Status.READ
        : Status.UNREAD;
  }
}
