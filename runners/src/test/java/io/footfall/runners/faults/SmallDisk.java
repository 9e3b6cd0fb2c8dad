package io.footfall.runners.faults;

import io.footfall.testdata.Assumptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A tmpfs over a directory, which a test can fill. */
final class SmallDisk implements AutoCloseable {
  private final Path directory;
  private final Path fillerFile;

  SmallDisk(Path directory) throws IOException {
    this.directory = Files.createDirectories(directory);
    this.fillerFile = directory.resolve("ballast");
    Assumptions.assumeAvailable(
        runCommand("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", directory.toString()),
        "the right to mount a tmpfs");
  }

  /** The error message that a run prints when this disk is full. */
  String getExpectedError() {
    return "The disk of " + directory + " is full";
  }

  void fill() {
    fillAllBut(0);
  }

  void fillAllBut(long bytes) {
    try (OutputStream out = Files.newOutputStream(fillerFile)) {
      out.write(new byte[Math.toIntExact(directory.toFile().getUsableSpace() - bytes)]);
    } catch (IOException e) {
      // A run that is still writing may have taken the last of the space.
      if (directory.toFile().getUsableSpace() > bytes) {
        throw new UncheckedIOException(e);
      }
    }
  }

  void free() throws IOException {
    Files.delete(fillerFile);
  }

  /** Lazily, so that a file which a failed test left open can't keep it mounted. */
  @Override
  public void close() throws IOException {
    if (!runCommand("umount", "-l", directory.toString())) {
      throw new IOException("Can't unmount " + directory);
    }
  }

  private static boolean runCommand(String... command) {
    try {
      return new ProcessBuilder(command).start().onExit().join().exitValue() == 0;
    } catch (IOException noSuchCommand) {
      return false;
    }
  }
}
