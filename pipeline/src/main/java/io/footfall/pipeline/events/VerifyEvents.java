package io.footfall.pipeline.events;

import io.footfall.pipeline.plan.DataLossPolicy;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.StageInput;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Fails the pipeline if the extraction found less than it should. It runs before the export stage,
 * which adds rows to the dimension tables, so that a refused run changes nothing.
 */
final class VerifyEvents
    extends PTransform<PCollection<TaskCommitMessage>, PCollection<TaskCommitMessage>> {
  private static final long serialVersionUID = 1;

  private final String source;
  private final long minRows;
  private final Map<LocalDate, Long> minEvents;
  private final DataLossPolicy lossPolicy;

  /**
   * The snapshot of {@code source} counted {@code minRows}; a day with fewer than its {@code
   * minEvents} is a loss.
   */
  VerifyEvents(
      String source, long minRows, Map<LocalDate, Long> minEvents, DataLossPolicy lossPolicy) {
    this.source = source;
    this.minRows = minRows;
    this.minEvents = minEvents;
    this.lossPolicy = lossPolicy;
  }

  @Override
  public PCollection<TaskCommitMessage> expand(PCollection<TaskCommitMessage> extracted) {
    return StageInput.of(extracted)
        .planTasks("Check counts", 1, TaskCommitMessage.class, this::verify);
  }

  private List<TaskCommitMessage> verify(WriteResult written) {
    if (written.count(RowCounter.READ) < minRows) {
      throw ErrorCode.ROW_COUNT_MISMATCH.toException(
          "Rows disappeared from %s while they were read, as when logs are rotated. Rerun.",
          source);
    }
    minEvents.forEach((day, stored) -> {
      long events = written.count(new ExtractEvents.EventsOfDay(day));
      if (events < stored) {
        lossPolicy.check(
            "The stored %s has %d events, and %s now has %d, as a file or its rows are missing"
                .formatted(day, stored, source, events));
      }
    });
    return written.messages();
  }
}
