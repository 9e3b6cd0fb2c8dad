package io.footfall.pipeline.events;

import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.settings.EventsSettings;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.reject.Rejects;
import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/**
 * Where events come from. Rows are read raw, and parsed only once each day's have been brought
 * together.
 */
sealed interface EventSource permits CollectorLogs, HBaseEvents {
  /** Refuses a source that can't be read. */
  static EventSource open(RunContext context, EventsSettings settings) throws IOException {
    return switch (settings.input()) {
      case EventsSettings.Input.HBase hbase ->
          HBaseEvents.open(hbase.table(), context.settings().timezone(), settings.activeEvents());
      case EventsSettings.Input.Logs logs -> CollectorLogs.open(logs.pattern());
    };
  }

  /** What a worker needs to know about raw rows. */
  interface Format extends Serializable {
    /** Epoch milliseconds, or NULL for a row that has no place in time. */
    NumberColumn times(Block raw);

    /** Why such a row has none. */
    String explainUndated(Block raw, int row);

    /** For each raw row, {@link Event#TEXTS}, {@link Event#TIME} and {@link Event#FAULT}. */
    Block parse(Block raw);

    /** Of two rows that are one event, the one that is greater in this column wins. */
    TextColumn rank(Block raw);

    /** The file or table of each row. */
    TextColumn origins(Block raw);

    void reject(Rejects rejects, String reason, Block raw, int row);
  }

  Format format();

  /** Whether only a read of every day meets the rows that have no time. */
  boolean isOrderedByTime();

  /** Reads enough for {@link Format#times}, of at least some days; with none, of all. */
  PCollection<Block> scanTimestamps(Pipeline pipeline, Set<LocalDate> days, int slots);

  /** Reads at least the rows of some days, which are in the files or tables given. */
  PCollection<Block> read(Pipeline pipeline, Set<LocalDate> days, Set<String> origins, int slots);

  /** Runs a pipeline that reads this source, and explains its failures. */
  default <T> T reading(Supplier<T> pipeline) {
    return pipeline.get();
  }
}
