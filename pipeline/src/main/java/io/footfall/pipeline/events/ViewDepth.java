package io.footfall.pipeline.events;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.aggregate.AggregatePeriods;
import io.footfall.transforms.aggregate.ResultLayout;
import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.count.CountDistinct;
import io.footfall.transforms.daily.DayBucket;
import io.footfall.transforms.task.Gather;
import io.footfall.transforms.task.Spread;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Sums each user's and each session's page views in a day, then builds a histogram of those sums. A
 * large day's users and sessions are hash-partitioned over tasks, whose histograms add up.
 */
record ViewDepth() implements ResultLayout {

  /** The lower bound of each of {@link Star#DEPTHS}. */
  private static final long[] MIN_VIEWS = {1, 2, 3, 4, 5, 10, 30, 60};

  private static final String ID = "id";
  private static final String ROWS = "rows";
  private static final String PLATFORM = Event.PLATFORM.name();
  private static final String KPI = Star.KPI_NAME.name();
  private static final String VIEWS = EventTables.VIEWS.name();
  private static final List<String> HISTOGRAM =
      Stream.concat(Field.names(Star.DEPTHS).stream(), Stream.of(ROWS)).toList();

  @Override
  public Set<Grain> grains() {
    return Set.of(Grain.DAY);
  }

  @Override
  public List<Field> inputFields() {
    return List.of(Event.USER, Event.SESSION, Event.PLATFORM, EventTables.VIEWS, EventTables.DAY);
  }

  @Override
  public PCollection<BufferedWriteTask> aggregate(AggregatePeriods.Input input) {
    TableFormat table = input.resultTables().getFirst();
    Counter rowCounter = input.rowCounter();
    return input
        .readDetail(false)
        .apply(
            "Assign buckets",
            ParDo.of(new AssignBucketsFn(input.messages(), input.rowsPerDay()))
                .withSideInputs(input.messages()))
        .apply("Sum views", Gather.sums(List.of(KPI, PLATFORM, ID), List.of(VIEWS, ROWS)))
        .apply(
            "Build histograms",
            MapElements.into(TypeDescriptor.of(Batch.class)).via(ViewDepth::buildHistogram))
        .apply("Sum histograms", Gather.sums(List.of(KPI, PLATFORM), HISTOGRAM))
        .apply(
            "Format results",
            MapElements.into(TypeDescriptor.of(BufferedWriteTask.class))
                .via((Batch day) -> toWriteTask(day, table, rowCounter)));
  }

  /** Takes blocks of one day each. */
  private static final class AssignBucketsFn extends DoFn<Batch, Batch> {
    private static final long serialVersionUID = 1;

    private final PCollectionView<List<TaskCommitMessage>> messages;
    private final SerializableFunction<List<TaskCommitMessage>, Map<LocalDate, Long>> countRows;
    private transient @Nullable Map<LocalDate, Long> rowsPerDay;

    AssignBucketsFn(
        PCollectionView<List<TaskCommitMessage>> messages,
        SerializableFunction<List<TaskCommitMessage>, Map<LocalDate, Long>> countRows) {
      this.messages = messages;
      this.countRows = countRows;
    }

    @ProcessElement
    public void assign(@Element Batch batch, ProcessContext context) {
      Block detail = batch.rows();
      if (detail.size() == 0) {
        return;
      }
      if (rowsPerDay == null) {
        rowsPerDay = countRows.apply(context.sideInput(messages));
      }
      LocalDate day =
          LocalDate.parse(String.valueOf(detail.column(EventTables.DAY.name()).value(0)));
      int bucketCount =
          Spread.tasksFor(rowsPerDay.getOrDefault(day, 0L), CountDistinct.ROWS_PER_BUCKET);
      long[] views = detail.numbers(VIEWS).values();
      for (Star.Kpi kpi : Star.Kpi.values()) {
        TextColumn ids =
            detail.text(kpi == Star.Kpi.USER ? Event.USER.name() : Event.SESSION.name());
        Block rows =
            detail
                .with(ID, ids)
                .project(List.of(PLATFORM, ID, VIEWS))
                .filter(row -> views[row] > 0 && !ids.isNull(row));
        Block viewers =
            rows.with(KPI, TextColumn.repeat(kpi.label(), rows.size()))
                .with(ROWS, NumberColumn.of(new long[rows.size()]));
        viewers
            .hashPartition(List.of(ID), bucketCount)
            .forEach((indexes, bucket) ->
                context.output(
                    new Batch(
                        VIEWS,
                        new DayBucket(day, kpi == Star.Kpi.USER ? bucket : bucketCount + bucket),
                        viewers.select(indexes))));
      }
      // A row without a KPI takes the block's row count through both shuffles.
      TextColumn none = TextColumn.repeat(null, 1);
      Block rowCount =
          Block.ofSize(1)
              .with(PLATFORM, none)
              .with(ID, none)
              .with(VIEWS, NumberColumn.of(0))
              .with(KPI, none)
              .with(ROWS, NumberColumn.of(detail.size()));
      context.output(new Batch(VIEWS, new DayBucket(day, 0), rowCount));
    }
  }

  private static Batch buildHistogram(Batch viewers) {
    Block rows = viewers.rows();
    long[] views = rows.numbers(VIEWS).values();
    for (int bin = 0; bin < MIN_VIEWS.length; bin++) {
      long min = MIN_VIEWS[bin];
      long end = bin + 1 < MIN_VIEWS.length ? MIN_VIEWS[bin + 1] : Long.MAX_VALUE;
      rows =
          rows.with(
              Star.DEPTHS.get(bin).name(),
              NumberColumn.generate(
                  views.length, row -> views[row] >= min && views[row] < end ? 1 : 0));
    }
    Block byPlatform = rows.sumBy(List.of(KPI, PLATFORM), HISTOGRAM);
    Block total = byPlatform.with(PLATFORM, TextColumn.repeat(Event.ALL, byPlatform.size()));
    IntPredicate isNamedPlatform =
        byPlatform.text(PLATFORM).matches(platform -> !platform.equals(Event.ALL));
    return new Batch(
        VIEWS,
        new DayBucket(viewers.key().as(DayBucket.class).day(), 0),
        Block.concat(List.of(byPlatform.filter(isNamedPlatform), total)));
  }

  private BufferedWriteTask toWriteTask(Batch histogram, TableFormat table, Counter rowCounter) {
    Block rows = histogram.rows();
    BufferedWriteTask.Builder task = new BufferedWriteTask.Builder(histogram.group());
    task.increment(rowCounter, LongStream.of(rows.numbers(ROWS).values()).sum());
    TextColumn kpis = rows.text(KPI);
    task.add(
        table,
        valuesOf(requireNonNull(histogram.key().as(DayBucket.class).day())),
        rows.filter(row -> !kpis.isNull(row)));
    return task.build();
  }
}
