package io.footfall.pipeline.visits;

import io.footfall.pipeline.job.JobBatch;
import io.footfall.pipeline.plan.DataLossPolicy;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.read.Range;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Plans what each batch reads. A pair of monthly tables is read once per run, by the first batch
 * that needs it; later batches commit the files of their own days.
 */
final class VisitsInput {
  private final VisitsTables tables;
  private final Optional<ChatSource> source;
  private final Set<MonthlyTables> alreadyRead = new HashSet<>();

  private List<MonthlyTables> months = List.of();
  private List<Range> ranges = List.of();
  private List<ScanTask> odsScans = List.of();

  VisitsInput(VisitsTables tables, Optional<ChatSource> source) {
    this.tables = tables;
    this.source = source;
  }

  void validate(ExecutionPlan plan, DataLossPolicy lossPolicy) {
    source.ifPresent(chats -> chats.check(chats.tablesFor(plan.extract())));
    for (LocalDate day : plan.enrichOnlyDays()) {
      if (!tables.hasConsistentOds(day)) {
        throw FootfallException.refused(
            "The chat and text rows of %s in ODS are not from one read. Extract that day again.",
            day);
      }
      if (tables.findOds(day).stream().anyMatch(StoredPartition::hasLostFiles)) {
        lossPolicy.check("ODS has lost the files of " + day);
      }
    }
  }

  /** Moves on to {@code batch}, and returns the number of its splits. */
  int planSplits(JobBatch batch) {
    months =
        source.stream()
            .flatMap(chats -> chats.tablesFor(batch.plan().extract()).stream())
            .filter(alreadyRead::add)
            .toList();
    ranges =
        months.stream()
            .flatMap(
                month -> source.orElseThrow().ranges(month, batch.jobPlan().extract()).stream())
            .toList();
    odsScans = batch.plan().enrichOnlyDays().stream().flatMap(this::planOdsScans).toList();
    return countSourceSplits() + odsScans.size() / 2;
  }

  int countSourceSplits() {
    return ranges.size() / 2;
  }

  /** The tables that the current batch reads. */
  List<MonthlyTables> listTables() {
    return months;
  }

  /** The months that have a chat table. */
  Set<YearMonth> listMonths() {
    return source.map(chats -> Set.copyOf(chats.months())).orElse(Set.of());
  }

  /** The days that the current batch reads rows of. */
  Set<LocalDate> listDays(JobBatch batch) {
    Set<LocalDate> days = new TreeSet<>(batch.plan().enrichOnlyDays());
    months.stream()
        .flatMap(month -> month.window().days().stream())
        .filter(batch.jobPlan().extract()::contains)
        .forEach(days::add);
    return days;
  }

  ExtractVisits extractVisits() {
    return new ExtractVisits(tables.settings().source(), ranges, tables.zone(), odsScans);
  }

  /**
   * A file's name identifies the source range of its rows, and only files that agree on it are
   * joined. A rewritten partition has other names: then the day is one split, and a duplicate id is
   * refused.
   */
  private Stream<ScanTask> planOdsScans(LocalDate day) {
    List<StoredPartition> ods = tables.findOds(day);
    boolean isNamed =
        ods.stream()
            .flatMap(partition -> partition.files().stream())
            .allMatch(file -> file.shard().isPresent());
    Function<DataFile, GroupKey> splitOf =
        file -> new VisitsSplit.OdsFiles(day, isNamed ? file.shard().orElseThrow() : "");
    List<String> values = tables.chats().valuesOf(day);
    return Stream.concat(
        ods.getFirst().files().stream()
            .map(file ->
                ScanTask.whole(
                    Columns.CHAT_SIDE,
                    splitOf.apply(file),
                    tables.chats().table().format(),
                    ExtractVisits.ODS_CHAT,
                    values,
                    file)),
        ods.getLast().files().stream()
            .map(file ->
                ScanTask.whole(
                    Columns.TEXT_SIDE,
                    splitOf.apply(file),
                    tables.texts().table().format(),
                    Columns.TEXT,
                    values,
                    file)));
  }
}
