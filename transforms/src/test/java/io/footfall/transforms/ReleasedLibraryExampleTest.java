package io.footfall.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.cluster.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example in the library documentation of version 0.1.0 must keep working unchanged. */
class ReleasedLibraryExampleTest {
  @Test
  void compilesAndPrintsTheSameLines(@TempDir Path directory) throws Exception {
    Path source =
        Files.writeString(directory.resolve("Visitors.java"), readResource("Visitors.java.txt"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    String output =
        Program.run(
                directory,
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString())
            .exits(0)
            .out();

    assertThat(output.lines())
        .containsExactlyInAnyOrderElementsOf(readResource("output.txt").lines().toList());
  }

  private static String readResource(String name) throws Exception {
    return Files.readString(
        Path.of(ReleasedLibraryExampleTest.class.getResource("/library-0.1.0/" + name).toURI()));
  }
}
