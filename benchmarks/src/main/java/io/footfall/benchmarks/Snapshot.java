package io.footfall.benchmarks;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import io.footfall.testdata.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A snapshot of a warehouse. It is restored to the same path, because the metastore stores absolute
 * locations.
 */
record Snapshot(Path warehouse, Path saved) {
  void take() throws IOException {
    copy(warehouse, saved);
  }

  void restore() throws IOException {
    copy(saved, warehouse);
  }

  /** ORC files never change, so they are linked. Derby changes its files in place. */
  private static void copy(Path from, Path to) throws IOException {
    Directories.delete(to);
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path source : tree.toList()) {
        Path target = to.resolve(from.relativize(source));
        if (source.toString().endsWith(".orc")) {
          Files.createLink(target, source);
        } else {
          Files.copy(source, target, COPY_ATTRIBUTES);
        }
      }
    }
  }
}
