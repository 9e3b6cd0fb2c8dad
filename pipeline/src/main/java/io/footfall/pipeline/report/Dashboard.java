package io.footfall.pipeline.report;

import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.settings.Settings;
import io.footfall.transforms.failure.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Writes the dashboard: one HTML file, from what the jobs have exported to their targets. */
public final class Dashboard {
  private Dashboard() {}

  /**
   * Replaces the file atomically, because a web server may be serving it. Returns whether it has
   * data.
   */
  public static boolean write(Settings settings, Instant now, Path file) throws IOException {
    Path target = Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath();
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw ErrorCode.OUTPUT_NOT_A_FILE.toException(
          "%s is not a file. Name one, such as --out dashboard.html.", file);
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "%s is read-only. Make it writable, or choose another --out.", file);
    }
    Path directory = requireNonNull(target.getParent());
    if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
      throw ErrorCode.DIRECTORY_NOT_WRITABLE.toException(
          "%s is not a writable directory. Create it, or choose another --out.", directory);
    }
    List<Section> sections = new ArrayList<>();
    settings.visits().map(VisitReportQuery::read).ifPresent(sections::add);
    settings.events().map(UserReportQuery::read).ifPresent(sections::add);
    settings.cubes().forEach(cube -> sections.add(CubeReportQuery.read(cube)));
    String html = Page.render(PageData.of(sections, now.atZone(settings.timezone())));
    Path temporaryFile = directory.resolve(".footfall-" + UUID.randomUUID());
    try {
      if (Files.exists(target)) {
        // Keeps its permissions.
        Files.copy(target, temporaryFile, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.writeString(temporaryFile, html);
      Files.move(temporaryFile, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporaryFile);
    }
    return !sections.stream().allMatch(Section::isEmpty);
  }
}
