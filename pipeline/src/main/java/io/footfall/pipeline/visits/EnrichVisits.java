package io.footfall.pipeline.visits;

import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.daily.DayNaming;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.join.Joined;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.time.WallTimes;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Writes joined rows to their days. A source row goes to ODS and DWD, or to the rejects, or is
 * skipped for a run that loads its day. A row from ODS goes to DWD.
 */
final class EnrichVisits extends PTransform<PCollection<Joined>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  /** The source rows that ODS would get, if it were written. */
  enum Unwritten implements Counter {
    ROWS
  }

  /** The tables that keep the source's rows. */
  record Ods(TableFormat chats, TableFormat texts, DayNaming naming) implements Serializable {}

  private final Set<YearMonth> months;
  private final Set<LocalDate> extractedDays;
  private final Set<LocalDate> enrichedDays;
  private final TableFormat rejects;
  private final @Nullable Ods ods;
  private final DetailRows detail;

  /** {@code months} are those that have a chat table. */
  EnrichVisits(
      Set<YearMonth> months,
      ExecutionPlan plan,
      TableFormat rejects,
      @Nullable Ods ods,
      DetailRows detail) {
    this.months = months;
    this.extractedDays = Set.copyOf(plan.extract());
    this.enrichedDays = Set.copyOf(plan.enrich());
    this.rejects = rejects;
    this.ods = ods;
    this.detail = detail;
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<Joined> visits) {
    return visits
        .apply(
            "Partition by day",
            MapElements.into(TypeDescriptor.of(BufferedWriteTask.class)).via(this::toWriteTask))
        .apply("Write files", WriteFiles.create());
  }

  private BufferedWriteTask toWriteTask(Joined joined) {
    BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(joined.group().name());
    NumberColumn localSeconds = WallTimes.seconds(joined.left().text(Columns.CREATED.name()));
    switch (joined.group().as(VisitsSplit.class)) {
      case VisitsSplit.SourceRange range ->
          addSourceRows(task, joined, localSeconds, range.tables());
      case VisitsSplit.OdsFiles files -> addOdsRows(task, joined, localSeconds, files.day());
    }
    return task.build();
  }

  private void addOdsRows(
      BufferedWriteTask.Builder task, Joined joined, NumberColumn localSeconds, LocalDate day) {
    int[] rows =
        joined
            .left()
            .rowsWhere(row ->
                !localSeconds.isNull(row)
                    && WallTimes.day(localSeconds.values()[row]) == day.toEpochDay());
    if (rows.length < joined.left().size()) {
      throw FootfallException.refused(
          "ODS for %s has rows of other days. If visits.odsDayOffset was changed, change it back; otherwise extract that day again.",
          day);
    }
    task.increment(DetailRows.Visits.FROM_ODS, rows.length);
    detail.add(task, joined, localSeconds, day, rows);
  }

  private void addSourceRows(
      BufferedWriteTask.Builder task,
      Joined joined,
      NumberColumn localSeconds,
      MonthlyTables tables) {
    task.increment(RowCounter.READ, (long) joined.left().size() + joined.right().size());
    Rejects chatRejects = new Rejects();
    Rejects textRejects = new Rejects();
    reject(textRejects, joined.right(), joined.orphans(), "no chat row has this id");

    Block chats = normalizeChats(joined.left());
    Groups.by(localSeconds.map(WallTimes::day))
        .forEach((rows, _) -> {
          int[] textRows = joined.rightRowsOf(rows);
          LocalDate day = LocalDate.ofEpochDay(WallTimes.day(localSeconds.values()[rows[0]]));
          Optional<String> reason =
              localSeconds.isNull(rows[0])
                  ? Optional.of("create_time is NULL or a zero date")
                  : findRejectReason(tables, day);
          if (reason.isPresent()) {
            reject(chatRejects, joined.left(), rows, reason.get());
            reject(textRejects, joined.right(), textRows, "in its chat row, " + reason.get());
          } else if (!extractedDays.contains(day)) {
            task.increment(RowCounter.SKIPPED, (long) rows.length + textRows.length);
          } else {
            task.increment(new SourceSnapshot.RowsOfPart(day, tables.chat()), rows.length);
            task.increment(new SourceSnapshot.RowsOfPart(day, tables.text()), textRows.length);
            task.increment(RowCounter.ZERO_DATES, countZeroDates(joined.left(), chats, rows));
            if (ods != null) {
              task.add(ods.chats, ods.naming.valuesOf(day), chats.select(rows));
              task.add(ods.texts, ods.naming.valuesOf(day), joined.right().select(textRows));
            } else {
              task.increment(Unwritten.ROWS, (long) rows.length + textRows.length);
            }
            if (enrichedDays.contains(day)) {
              detail.add(task, joined, localSeconds, day, rows);
            }
          }
        });
    task.add(rejects, List.of(tables.chat()), chatRejects.build());
    task.add(rejects, List.of(tables.text()), textRejects.build());
  }

  private static Block normalizeChats(Block raw) {
    Block chats = raw.with(Columns.USER_IN_HIVE.name(), raw.column(Columns.USER.name()));
    for (Field time : Columns.TIMES) {
      chats = chats.with(time.name(), WallTimes.normalize(raw.text(time.name())));
    }
    return chats;
  }

  private Optional<String> findRejectReason(MonthlyTables tables, LocalDate day) {
    if (day.isBefore(tables.window().first()) || day.isAfter(tables.window().last())) {
      return Optional.of("create_time is more than a day outside " + tables.month());
    }
    return months.contains(YearMonth.from(day))
        ? Optional.empty()
        : Optional.of("create_time is in " + YearMonth.from(day) + ", which has no table");
  }

  private static void reject(Rejects rejects, Block block, int[] rows, String reason) {
    for (int row : rows) {
      rejects.addRow("id=" + block.column(Columns.ID.name()).value(row), reason, block, row);
    }
  }

  private static long countZeroDates(Block raw, Block normalized, int[] rows) {
    long count = 0;
    for (Field time : Columns.TIMES) {
      Column before = raw.column(time.name());
      Column after = normalized.column(time.name());
      count += Arrays.stream(rows).filter(row -> after.isNull(row) && !before.isNull(row)).count();
    }
    return count;
  }
}
