package io.footfall.pipeline.visits;

import io.footfall.pipeline.job.JobBatch;
import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.settings.VisitsSettings;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Verifies and stages what the batches write to ODS, DWD and the rejects. */
record VisitsOutput(RunContext context, VisitsTables tables, boolean writesOds) {

  void validate(ExecutionPlan plan) {
    for (LocalDate day : plan.extract()) {
      for (DailyTable ods : listWrittenOds()) {
        if (ods.table().isForeign(ods.valuesOf(day))) {
          throw ErrorCode.FOREIGN_PARTITION.toException(
              "Footfall did not write %s, and it may hold another day's rows, so it is not replaced. If your"
                  + " scripts name a partition for the day they run, set \"odsDayOffset: 1\" under"
                  + " visits to go on that way. To correct the other layers of a past day, add --skip-ods.",
              ods.table().describe(ods.valuesOf(day)));
        }
      }
    }
    if (!plan.enrich().isEmpty()) {
      tables.checkUnmatchedIsSet();
    }
  }

  EnrichVisits enrichVisits(ExecutionPlan jobPlan, Set<YearMonth> sourceMonths) {
    VisitsSettings settings = tables.settings();
    return new EnrichVisits(
        sourceMonths,
        jobPlan,
        tables.rejects().format(),
        writesOds
            ? new EnrichVisits.Ods(
                tables.chats().table().format(),
                tables.texts().table().format(),
                tables.chats().naming())
            : null,
        new DetailRows(
            tables.detail().table().format(),
            Layout.of(settings),
            tables.zone(),
            settings.dropsUnmatched()));
  }

  /** A day without rows gets empty partitions, and is done too. */
  void stageDays(JobBatch batch, List<MonthlyTables> readTables, WriteResult written) {
    if (!readTables.isEmpty()) {
      long inOds = written.rows(tables.chats().name()) + written.rows(tables.texts().name());
      batch.verifyExtraction(
          written, inOds, written.count(EnrichVisits.Unwritten.ROWS), tables.rejects());
    }
    if (written.count(DetailRows.Visits.ALL) > 0 || !batch.plan().enrichOnlyDays().isEmpty()) {
      verifyEnrichment(batch, written);
    }
    for (MonthlyTables month : readTables) {
      Rejects.stage(tables.rejects(), month.chat(), written);
      Rejects.stage(tables.rejects(), month.text(), written);
    }
    for (LocalDate day : batch.plan().enrichOnlyDays()) {
      StoredPartition chats = tables.findOds(day).getFirst();
      stageDetail(day, written, chats.isComplete(), chats.sources());
    }

    WriteResult allWrites = batch.earlierWrites().plus(written);
    SourceSnapshot snapshot = SourceSnapshot.of(allWrites, false);
    for (LocalDate day : batch.plan().extract()) {
      NavigableSet<String> sources = new TreeSet<>(snapshot.partNames(day));
      tables.listSourceTables(day).stream()
          .filter(table -> !sources.contains(table))
          .forEach(table ->
              context
                  .lossPolicy()
                  .check(
                      "The stored %s has rows from %s, which has none for that day now"
                          .formatted(day, table)));
      listWrittenOds()
          .forEach(ods ->
              ods.table()
                  .stage(
                      ods.valuesOf(day),
                      allWrites,
                      new Lineage("", context.hasEnded(day), sources)));
      if (batch.plan().enrich().contains(day)) {
        stageDetail(day, allWrites, context.hasEnded(day), sources);
      }
    }
  }

  private void stageDetail(
      LocalDate day, WriteResult written, boolean isComplete, NavigableSet<String> sources) {
    tables
        .detail()
        .table()
        .stage(
            tables.detail().valuesOf(day),
            written,
            new Lineage(tables.digestDetailInputs(day), isComplete, sources));
  }

  private void verifyEnrichment(JobBatch batch, WriteResult written) {
    String step = Step.ENRICH.toString();
    long inOds =
        batch.plan().enrichOnlyDays().stream()
            .mapToLong(day -> tables.findOds(day).getFirst().rows())
            .sum();
    JobMetrics.verifyRowCount(step, inOds, written.count(DetailRows.Visits.FROM_ODS));
    long visits = written.count(DetailRows.Visits.ALL);
    long unmatched = written.count(DetailRows.Visits.UNMATCHED);
    long inDetail = written.rows(tables.detail().name());
    JobMetrics.verifyRowCount(
        step, visits, inDetail + (tables.settings().dropsUnmatched() ? unmatched : 0));
    batch.metrics().add(step, RowCounter.READ, visits);
    batch.metrics().add(step, RowCounter.UNMATCHED, unmatched);
    batch.metrics().add(step, RowCounter.WRITTEN, inDetail);
  }

  List<DailyTable> listWrittenOds() {
    return writesOds ? List.of(tables.chats(), tables.texts()) : List.of();
  }
}
