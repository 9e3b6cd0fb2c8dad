package io.footfall.pipeline.job;

import io.footfall.pipeline.plan.SourceState;
import io.footfall.transforms.jdbc.Database;
import java.io.IOException;
import java.time.LocalDate;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Where a job's rows come from. */
public interface JobSource extends SourceState {

  /** Stands for the source of a command that does not read it. */
  JobSource UNOPENED =
      new JobSource() {
        @Override
        public NavigableSet<LocalDate> findDays() {
          return new TreeSet<>();
        }

        @Override
        public void check(Consumer<String> passed) {}
      };

  /** Refuses a source that could not be read, and reports each check that {@code passed}. */
  void check(Consumer<String> passed) throws IOException;

  /** Refuses {@code day} unless it {@link #isAvailable}. */
  default void checkAvailable(LocalDate day) {}

  /** Describes the days that a read-only command can't list, because that takes a pipeline. */
  default Optional<String> describeUnlistedDays() {
    return Optional.empty();
  }

  /** The database whose transient failures repeat a batch. */
  default Optional<Database> database() {
    return Optional.empty();
  }

  /** Runs a {@code pipeline} that reads this source, and translates the source's failures. */
  default <T> T read(Supplier<T> pipeline) {
    return pipeline.get();
  }
}
