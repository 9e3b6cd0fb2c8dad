package io.footfall.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.cluster.Program;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example in the docs as a project of its own, on the installed library. */
class LibraryIT {
  @TempDir Path project;

  @Test
  void theExampleWritesTheDocumentedRowsWithoutSparkOrHadoop() throws Exception {
    Files.writeString(project.resolve("pom.xml"), readCodeBlock("xml"));
    Path sources = Files.createDirectories(project.resolve("src/main/java"));
    Files.writeString(sources.resolve("Visitors.java"), readCodeBlock("java"));
    TestDatabase database = SqlServer.shared().createDatabase();
    ProcessBuilder maven =
        new ProcessBuilder(
                "mvn",
                "--batch-mode",
                "--quiet",
                "compile",
                "exec:java",
                "-Dexec.args=" + database.url() + " " + database.user(),
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:list",
                "-DoutputFile=dependencies")
            .directory(project.toFile());
    maven.environment().put("BI_PASSWORD", database.password());

    new Program(maven).waitForExit().exits(0);

    List<List<String>> documented =
        readCodeBlock("text")
            .lines()
            .map(line ->
                Stream.of(line.split(" {2,}"))
                    .map(value -> value.equals("NULL") ? null : value)
                    .toList())
            .toList();
    assertThat(
            database.query("SELECT " + String.join(", ", documented.getFirst()) + " FROM visitors"))
        .containsExactlyInAnyOrderElementsOf(documented.subList(1, documented.size()));
    assertThat(Files.readAllLines(project.resolve("dependencies")))
        .filteredOn(line -> line.matches(".*(beam-runners|org\\.apache\\.(spark|hadoop)).*"))
        .singleElement()
        .asString()
        .contains("beam-runners-direct-java");
  }

  @Test
  void theExampleHasFewerThan25Lines() throws IOException {
    String example = readCodeBlock("java");

    assertThat(example.substring(example.indexOf("public class")).lines()).hasSizeLessThan(25);
  }

  /** The first code block in {@code language}. */
  private static String readCodeBlock(String language) throws IOException {
    String page = Files.readString(Path.of(System.getProperty("footfall.root"), "docs/library.md"));
    return page.split("```" + language + "\n", 2)[1].split("```", 2)[0];
  }
}
