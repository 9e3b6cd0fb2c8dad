package io.footfall.testdata.cluster;

import io.footfall.testdata.Assumptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A directory from which the bundle is submitted with a real {@code spark-submit}. It takes only
 * the programs of {@code SPARK_HOME}, so no setting of this machine can lead a test to a real
 * cluster.
 *
 * <pre>{@code
 * new Gateway(directory).submit("--master local[2]", "visits --all").waitForExit().exits(0);
 * }</pre>
 */
public final class Gateway {
  private static final Path BUILT = Path.of(System.getProperty("footfall.root"), "runners/target");

  private final Path directory;
  private final Path spark;

  public Gateway(Path directory) throws IOException {
    Path installed =
        Assumptions.assumePresent(
            Optional.ofNullable(System.getenv("SPARK_HOME")).map(Path::of),
            "Spark 4.3 (set SPARK_HOME, or run make test-cluster)");
    Assumptions.assumeAvailable(Files.exists(bundle()), "the bundle (run make dist)");
    this.directory = directory;
    spark = directory.resolve("spark");
    Files.createDirectories(configuration());
    Files.createDirectories(eventLogs());
    for (String part : List.of("bin", "jars")) {
      Files.createSymbolicLink(spark.resolve(part), installed.toAbsolutePath().resolve(part));
    }
    set("spark.ui.enabled", "false");
    set("spark.driver.host", "127.0.0.1");
    for (String environment : List.of("spark.executorEnv", "spark.yarn.appMasterEnv")) {
      set(environment + ".SPARK_LOCAL_IP", "127.0.0.1");
      set(environment + ".JAVA_HOME", System.getProperty("java.home"));
    }
    set("spark.yarn.jars", "local:" + installed.toAbsolutePath() + "/jars/*");
    set("spark.eventLog.enabled", "true");
    set("spark.eventLog.compress", "false");
    set("spark.eventLog.rolling.enabled", "false");
    set("spark.eventLog.dir", eventLogs().toUri().toString());
    for (String jvm : List.of("driver", "executor", "yarn.am")) {
      set("spark." + jvm + ".extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    }
  }

  public static Path bundle() {
    return BUILT.resolve("footfall-bundled.jar");
  }

  /** Holds the files of both Spark and Hadoop. */
  public Path configuration() {
    return spark.resolve("conf");
  }

  /** Adds a line to {@code spark-defaults.conf}. */
  public void set(String key, String value) throws IOException {
    Files.writeString(
        configuration().resolve("spark-defaults.conf"),
        key + " " + value + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  /** Starts {@code spark-submit}. Both arguments are space-separated lists. */
  public Program submit(String sparkOptions, String command) throws IOException {
    return start(spark.resolve("bin/spark-submit"), sparkOptions, bundle().toString(), command);
  }

  /** Starts {@code footfall-submit}, from a directory with a space in its name. */
  public Program submitToYarn(String sparkOptions, String command) throws IOException {
    Path script = directory.resolve("my programs/bin/footfall-submit");
    if (!Files.exists(script)) {
      Files.createDirectories(script.getParent());
      Files.copy(
          BUILT.resolve("dist/bin/footfall-submit"), script, StandardCopyOption.COPY_ATTRIBUTES);
      Files.copy(bundle(), directory.resolve("my programs/footfall-bundled.jar"));
    }
    return start(script, sparkOptions, "--", command);
  }

  /** Spark's record of the latest application that has ended: a JSON object for each event. */
  public List<String> events() throws IOException {
    try (Stream<Path> logs = Files.list(eventLogs())) {
      return Files.readAllLines(
          logs.filter(log -> !log.getFileName().toString().contains("."))
              .max(Path::compareTo)
              .orElseThrow());
    }
  }

  private Path eventLogs() {
    return directory.resolve("events");
  }

  private Program start(Path program, String options, String separator, String command)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of(program.toString()));
    arguments.addAll(List.of(options.split(" ", -1)));
    arguments.add(separator);
    arguments.addAll(List.of(command.split(" ", -1)));
    ProcessBuilder builder = new ProcessBuilder(arguments).directory(directory.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.matches("(SPARK|HADOOP|YARN|HIVE)_.*"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("SPARK_HOME", spark.toString());
    environment.put("SPARK_LOCAL_IP", "127.0.0.1");
    environment.put("SPARK_SUBMIT_OPTS", "-Djava.io.tmpdir=" + directory);
    environment.put("HADOOP_CONF_DIR", configuration().toString());
    return new Program(builder);
  }
}
