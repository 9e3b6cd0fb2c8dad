package io.footfall.transforms.aggregate;

import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.StageInput;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.lang3.Validate;

/**
 * The aggregate stage: computes result partitions from all detail partitions of their periods. Its
 * scans and buckets are sized inside the pipeline, from the row counts of the files that it reads.
 */
public final class AggregatePeriods
    extends PTransform<PCollection<TaskCommitMessage>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  /** The detail rows that went into the partitions of {@code resultTable}, once per period. */
  public record AggregatedRows(String resultTable) implements Counter {}

  private final ResultLayout layout;
  private final StagePartitions detail;
  private final List<Period> periods;
  private final List<TableFormat> resultTables;
  private final int parallelism;
  private final StageMarkers markers;

  /** Computes {@code partitions}, scanning the detail in {@code parallelism} tasks. */
  public AggregatePeriods(
      ResultLayout layout,
      StagePartitions detail,
      Collection<Period> partitions,
      List<TableFormat> resultTables,
      int parallelism,
      StageMarkers markers) {
    Validate.notEmpty(resultTables, "resultTables is empty");
    Validate.isTrue(parallelism > 0, "parallelism is %d, but must be positive", parallelism);
    this.layout = layout;
    this.detail = detail;
    this.periods =
        partitions.stream().flatMap(partition -> layout.listPeriods(partition).stream()).toList();
    this.resultTables = List.copyOf(resultTables);
    this.parallelism = parallelism;
    this.markers = markers;
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<TaskCommitMessage> upstream) {
    if (periods.isEmpty()) {
      return upstream;
    }
    StageInput stageInput = StageInput.of(upstream);
    return stageInput.forwardWith(
        layout.aggregate(new Input(stageInput)).apply("Write files", WriteFiles.create()));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("detail", detail.table().table()))
        .add(DisplayData.item("periodCount", periods.size()));
  }

  private List<ScanTask> planScans(WriteResult written, boolean combinesDays) {
    markers.markStart(StageMarkers.Stage.AGGREGATE);
    List<PartitionFiles> days = List.copyOf(detail.resolve(written).values());
    return combinesDays
        ? ScanTask.combineSplits(detail.table(), layout.inputFields(), days, parallelism)
        : ScanTask.planSplits(detail.table(), layout.inputFields(), days);
  }

  private static SerializableFunction<List<TaskCommitMessage>, Map<LocalDate, Long>>
      countRowsPerDay(StagePartitions detail) {
    return messages ->
        detail.resolve(WriteResult.of(messages)).entrySet().stream()
            .collect(toMap(day -> day.getKey().firstDay(), day -> day.getValue().rows()));
  }

  /** What a {@link ResultLayout} builds its part of the stage from. */
  public final class Input {
    private final StageInput stageInput;

    private Input(StageInput stageInput) {
      this.stageInput = stageInput;
    }

    /** Reads the layout's input fields. Unless {@code combinesDays}, each block holds one day. */
    public PCollection<Batch> readDetail(boolean combinesDays) {
      AggregatePeriods stage = AggregatePeriods.this;
      return stageInput
          .planTasks(
              "Plan scans",
              parallelism,
              ScanTask.class,
              written -> stage.planScans(written, combinesDays))
          .apply(
              "Read detail", MapElements.into(TypeDescriptor.of(Batch.class)).via(ReadFiles::read));
    }

    public List<Period> periods() {
      return periods;
    }

    public List<TableFormat> resultTables() {
      return resultTables;
    }

    public Counter rowCounter() {
      return new AggregatedRows(resultTables.getFirst().table());
    }

    /** The side input of {@link #rowsPerDay}. */
    public PCollectionView<List<TaskCommitMessage>> messages() {
      return stageInput.messages();
    }

    public SerializableFunction<List<TaskCommitMessage>, Map<LocalDate, Long>> rowsPerDay() {
      return countRowsPerDay(detail);
    }
  }
}
