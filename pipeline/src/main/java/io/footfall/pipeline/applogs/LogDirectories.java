package io.footfall.pipeline.applogs;

import io.footfall.transforms.daily.DayNaming;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.text.TextFiles;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.text.Compression;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The directories that Flume fills: {@code <root>/<topic>/<day>/}. Each is listed once. */
final class LogDirectories {
  private final Path root;
  private final Map<String, Listing> listings = new HashMap<>();

  /**
   * One day of one topic.
   *
   * @param unfinished how many files were skipped for being still written
   * @param indexes how many for being an index
   */
  record Listing(List<DataFile> files, long unfinished, long indexes) {
    String digest() {
      return DataFile.digest(files);
    }

    /** A file that has been compressed since is the same file. */
    List<String> names() {
      return files.stream()
          .map(file ->
              Compression.stripExtension(
                  file.location().replaceFirst("(?s).*/\\d{4}-\\d\\d-\\d\\d/", "")))
          .toList();
    }
  }

  LogDirectories(String root) {
    this.root = new Path(root);
  }

  /** Refuses a root that is likely the wrong one, where every day would seem empty. */
  void check(List<Topic> topics) throws IOException {
    for (Topic topic : topics) {
      if (Storage.exists(new Path(root, topic.directory()))) {
        return;
      }
    }
    throw ErrorCode.FILE_NOT_FOUND.toException(
        "%s holds neither topic_start nor topic_event. Restore the logs, or correct applogs.root.",
        this);
  }

  /**
   * The days that have a directory. Anything else in a topic's directory goes to {@code
   * unknownEntries}.
   */
  NavigableSet<LocalDate> days(List<Topic> topics, Consumer<String> unknownEntries)
      throws IOException {
    NavigableSet<LocalDate> days = new TreeSet<>();
    for (Topic topic : topics) {
      for (FileStatus entry : Storage.list(new Path(root, topic.directory()))) {
        String name = entry.getPath().getName();
        Optional<LocalDate> day = DayNaming.Iso.SAME_DAY.dayOf(List.of(name));
        if (day.isPresent()) {
          days.add(day.get());
        } else if (name.matches("[^._].*")) {
          unknownEntries.accept(topic.directory() + "/" + name);
        }
      }
    }
    return days;
  }

  Listing of(Topic topic, LocalDate day) {
    return listings.computeIfAbsent(topic.sourceOf(day), this::list);
  }

  private Listing list(String directory) {
    try {
      List<FileStatus> all = Storage.dataFiles(new Path(root, directory));
      Predicate<FileStatus> unfinished =
          file -> file.getPath().getName().matches(".*\\.(tmp|_COPYING_)");
      Predicate<FileStatus> index = file -> TextFiles.isIndex(file.getPath().getName());
      return new Listing(
          DataFile.among(all.stream().filter(unfinished.or(index).negate()).toList()),
          all.stream().filter(unfinished).count(),
          all.stream().filter(index).count());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return root.toString().replaceFirst("^file:", "");
  }
}
