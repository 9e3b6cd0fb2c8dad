package io.footfall.pipeline.applogs;

import static java.util.stream.Collectors.toCollection;

import io.footfall.pipeline.job.JobSource;
import io.footfall.pipeline.plan.DayChange;
import io.footfall.pipeline.plan.Step;
import io.footfall.pipeline.plan.StoredDays;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Compares the log directories with what ODS and DWD record about each day. */
record AppLogsState(LogDirectories directories, List<Topic> topics, LoadedFiles loadedFiles)
    implements JobSource, StoredDays {

  void checkRoot(Consumer<String> warnings) throws IOException {
    directories.check(topics);
    List<String> unknown = new ArrayList<>();
    directories.days(topics, unknown::add);
    if (!unknown.isEmpty()) {
      warnings.accept(
          "%d entries, such as %s, are not read: a day's directory is named yyyy-MM-dd."
              .formatted(unknown.size(), unknown.getFirst()));
    }
  }

  /** The source no longer holds a stored day whose files were moved away. */
  @Override
  public NavigableSet<LocalDate> findDays() {
    try {
      NavigableSet<LocalDate> days = directories.days(topics, _ -> {});
      days.removeIf(day ->
          topics.stream().anyMatch(topic -> topic.ods().hasRows(day))
              && topics.stream().allMatch(topic -> directories.of(topic, day).files().isEmpty()));
      return days;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public DayChange compare(LocalDate day) {
    boolean isModified =
        topics.stream()
            .anyMatch(topic ->
                topic
                    .ods()
                    .findOwn(day)
                    .filter(ods ->
                        !ods.isFrom(directories.of(topic, day).digest()) && !isArchived(topic, day))
                    .isPresent());
    return isModified ? DayChange.MODIFIED : DayChange.NONE;
  }

  /** Old logs get moved or deleted, so a directory that has only lost files is not modified. */
  private boolean isArchived(Topic topic, LocalDate day) {
    List<String> current = directories.of(topic, day).names();
    return loadedFiles
        .of(topic, day)
        .map(loaded -> loaded.size() > current.size() && loaded.containsAll(current))
        .orElse(current.isEmpty());
  }

  @Override
  public boolean isPartitionedByDay() {
    return true;
  }

  @Override
  public void check(Consumer<String> passed) {
    passed.accept("logs in " + directories);
  }

  @Override
  public NavigableSet<LocalDate> getLoadedDays() {
    return topics.stream()
        .flatMap(topic -> topic.ods().getLoadedDays().stream())
        .collect(toCollection(TreeSet::new));
  }

  @Override
  public NavigableSet<LocalDate> getInputDays(Step step) {
    return topics.stream()
        .flatMap(topic -> topic.ods().findDays(_ -> true).stream())
        .collect(toCollection(TreeSet::new));
  }

  @Override
  public Status getStatus(LocalDate day) {
    return topics.stream().allMatch(topic -> topic.ods().isRead(day)) ? Status.READ : Status.UNREAD;
  }

  @Override
  public boolean isDetailStale(LocalDate day) {
    return topics.stream()
        .anyMatch(topic ->
            topic
                .ods()
                .find(day)
                .filter(ods ->
                    topic
                        .dwd()
                        .find(day)
                        .filter(dwd -> dwd.isIntact() && dwd.isFrom(ods.digest()))
                        .isEmpty())
                .isPresent());
  }
}
