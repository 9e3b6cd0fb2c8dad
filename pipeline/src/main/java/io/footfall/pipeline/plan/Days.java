package io.footfall.pipeline.plan;

import io.footfall.transforms.time.Spans;
import java.time.LocalDate;
import java.util.List;

/** The days that a command is for. */
public sealed interface Days {

  /** Both ends included. */
  record Between(LocalDate first, LocalDate last) implements Days {
    public List<LocalDate> days() {
      return new Spans.Span(first, last).days();
    }
  }

  /** Every day that the input holds. */
  record All() implements Days {}

  /** Whatever is missing, stale, or recent enough to have late rows. */
  record Due() implements Days {}
}
