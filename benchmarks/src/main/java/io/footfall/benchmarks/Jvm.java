package io.footfall.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The commands that start the peers. They run from the project's root. */
final class Jvm {
  static final String HEAP = "-Xmx8g";

  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private Jvm() {}

  /** A JVM with Spark and Hive on its class path. */
  static Command running(Workspace workspace, Class<?> main) {
    return workspace
        .command(JAVA, "@.mvn/jvm.config", HEAP)
        // Maven does without the optimizing compiler, and a peer must not.
        .with("-XX:TieredStopAtLevel=4")
        // As the launcher gives Footfall.
        .with("-XX:+UseParallelGC", "-XX:+UseTransparentHugePages", "-XX:MetaspaceSize=256m")
        // In UTC, Spark does not shift DATETIME values.
        .with("-Duser.timezone=UTC")
        .with("-Dderby.stream.error.file=" + workspace.directory().resolve("derby.log"))
        .with("-cp", System.getProperty("java.class.path"), main.getName());
  }

  /** A JVM that opens no jars but those of the given libraries. */
  static Command bare(Workspace workspace, Class<?> main, Class<?>... libraries) {
    Stream<String> jars =
        Stream.of(libraries)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .map(jar -> Path.of(URI.create(jar.toString())).toString());
    // Not this module's jar: its manifest would bring in all of Spark, and triple the start-up.
    String classPath =
        Stream.concat(Stream.of("benchmarks/target/classes"), jars)
            .collect(joining(File.pathSeparator));
    return workspace.command(JAVA, "-cp", classPath, main.getName());
  }
}
