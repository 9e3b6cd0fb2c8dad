package io.footfall.pipeline.events;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.text.ReadLines;
import io.footfall.transforms.text.TextFile;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/** The collector's log files. A line's time decides its day, so any file may hold any day. */
record CollectorLogs(String pattern, List<TextFile> files) implements EventSource {
  static CollectorLogs open(String pattern) throws IOException {
    List<TextFile> files = TextFile.matching(pattern);
    if (files.isEmpty()) {
      throw ErrorCode.FILE_NOT_FOUND.toException(
          "No file matches %s. Restore the logs, or correct events.logs.", pattern);
    }
    return new CollectorLogs(pattern, files);
  }

  @Override
  public Format format() {
    return new Lines();
  }

  @Override
  public boolean isOrderedByTime() {
    return false;
  }

  @Override
  public PCollection<Block> scanTimestamps(Pipeline pipeline, Set<LocalDate> days, int slots) {
    return pipeline.apply("Read lines", ReadLines.of(files, slots));
  }

  @Override
  public PCollection<Block> read(
      Pipeline pipeline, Set<LocalDate> days, Set<String> origins, int slots) {
    List<TextFile> some = files.stream().filter(file -> origins.contains(file.name())).toList();
    return pipeline.apply("Read lines", ReadLines.of(some, slots));
  }

  @Override
  public String toString() {
    return pattern.replaceFirst("^file:", "");
  }

  private record Lines() implements Format {
    @Override
    public NumberColumn times(Block raw) {
      return CollectorLines.times(rank(raw));
    }

    @Override
    public String explainUndated(Block raw, int row) {
      return CollectorLines.explainUndated(rank(raw), row);
    }

    @Override
    public Block parse(Block raw) {
      return UserAgents.nameBrowsers(CollectorLines.parse(rank(raw)));
    }

    @Override
    public TextColumn rank(Block raw) {
      return raw.text(ReadLines.LINE.name());
    }

    @Override
    public TextColumn origins(Block raw) {
      return raw.text(ReadLines.FILE.name());
    }

    @Override
    public void reject(Rejects rejects, String reason, Block raw, int row) {
      rejects.addLine(reason, raw, row);
    }
  }
}
