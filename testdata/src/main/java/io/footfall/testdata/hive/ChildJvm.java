package io.footfall.testdata.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.footfall.testdata.Directories;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Service} in a JVM of its own, on this class path and in UTC.
 *
 * <p>Hive keeps its metastore connection in statics, Spark allows one context in a JVM, and Derby
 * holds its lock. In a child, none of that meets the code under test. The child ends when its
 * standard input does, so it can't outlive even a killed parent.
 */
final class ChildJvm implements AutoCloseable {
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.regex",
          "sun.nio.ch",
          "sun.nio.cs",
          "jdk.internal.ref",
          "sun.util.calendar");

  /** What a child runs. Its constructor takes the Hive settings, as a {@code Map}. */
  interface Service {
    List<List<@Nullable String>> answer(List<String> request) throws Exception;
  }

  private record Reply(List<List<@Nullable String>> rows, @Nullable String failure)
      implements Serializable {}

  private final Path scratch = Directories.createTemporary("hive");
  private final Path log = scratch.resolve("child.log");
  private final Process process;
  private final ObjectOutputStream requests;
  private final ObjectInputStream replies;

  ChildJvm(Class<? extends Service> service, Map<String, String> settings) {
    try {
      ProcessBuilder builder = new ProcessBuilder(command(service));
      builder.environment().put("CLASSPATH", absoluteClassPath());
      builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
      process = builder.directory(scratch.toFile()).redirectError(log.toFile()).start();
      requests = new ObjectOutputStream(process.getOutputStream());
      requests.flush();
      replies = new ObjectInputStream(process.getInputStream());
    } catch (IOException e) {
      throw new UncheckedIOException("No child JVM; see " + log, e);
    }
    Map<String, String> all = new HashMap<>(HiveSettings.workingIn(scratch));
    all.putAll(settings);
    try {
      exchange(all);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  List<List<@Nullable String>> ask(String... request) {
    return exchange(List.of(request));
  }

  /** Returns once the child has ended, and with it its hold on Derby. */
  @Override
  public void close() {
    try {
      requests.close();
      process.waitFor(30, TimeUnit.SECONDS);
    } catch (IOException alreadyEnded) {
      // Only its directory is left to remove.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    process.destroyForcibly().onExit().join();
    Directories.delete(scratch);
  }

  private synchronized List<List<@Nullable String>> exchange(Object request) {
    try {
      send(request, requests);
      Reply reply = (Reply) replies.readObject();
      if (reply.failure() != null) {
        throw new IllegalStateException(request + " failed: " + reply.failure() + readLogTail());
      }
      return reply.rows();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("The child JVM ended" + readLogTail(), e);
    }
  }

  private String readLogTail() {
    try {
      String text = new String(Files.readAllBytes(log), UTF_8);
      return "\nIts log ends:\n" + text.substring(Math.max(0, text.length() - 6000));
    } catch (IOException e) {
      return "\nIts log is gone: " + e;
    }
  }

  private List<String> command(Class<? extends Service> service) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    // Tests pass on their own C1-only compiler setting; benchmarks use the default.
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("-XX:TieredStopAtLevel"))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-Xmx2g",
            "-XX:+UseParallelGC",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-Duser.timezone=UTC",
            "-Djava.io.tmpdir=" + scratch,
            ChildJvm.class.getName(),
            service.getName()));
    return command;
  }

  private static String absoluteClassPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(joining(File.pathSeparator));
  }

  private static void send(Object message, ObjectOutputStream out) throws IOException {
    out.reset();
    out.writeObject(message);
    out.flush();
  }

  /** The child's side. The first request holds the settings. */
  @SuppressWarnings("unchecked")
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    ObjectOutputStream replies = new ObjectOutputStream(System.out);
    replies.flush();
    System.setOut(System.err);
    try (ObjectInputStream requests = new ObjectInputStream(System.in)) {
      Service service = null;
      while (true) {
        Object request = requests.readObject();
        try {
          if (service == null) {
            service =
                Class.forName(args[0])
                    .asSubclass(Service.class)
                    .getDeclaredConstructor(Map.class)
                    .newInstance(request);
            send(new Reply(List.of(), null), replies);
          } else {
            send(new Reply(service.answer((List<String>) request), null), replies);
          }
        } catch (Exception | LinkageError e) {
          StringWriter trace = new StringWriter();
          e.printStackTrace(new PrintWriter(trace));
          send(new Reply(List.of(), trace.toString()), replies);
        }
      }
    } finally {
      System.exit(0); // Hive and Spark leave non-daemon threads running.
    }
  }
}
