package io.footfall.testdata.applogs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.testdata.Assumptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The real {@code lzop} program. A test that uses it is skipped where it is absent. */
public final class Lzop {
  private Lzop() {}

  /** Gives some bytes to {@code lzop} with some options, and returns what it writes. */
  public static byte[] run(byte[] input, String... options)
      throws IOException, InterruptedException {
    Assumptions.assumeAvailable(Assumptions.findOnPath("lzop").isPresent(), "lzop");
    Path file = Files.write(Files.createTempFile("lzop", ""), input);
    try {
      Process lzop =
          new ProcessBuilder(Stream.concat(Stream.of("lzop", "-c"), Stream.of(options)).toList())
              .redirectInput(file.toFile())
              .start();
      byte[] output = lzop.getInputStream().readAllBytes();
      if (lzop.waitFor() != 0) {
        throw new IOException(new String(lzop.getErrorStream().readAllBytes(), UTF_8));
      }
      return output;
    } finally {
      Files.delete(file);
    }
  }
}
