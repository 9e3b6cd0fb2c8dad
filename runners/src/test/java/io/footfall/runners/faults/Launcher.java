package io.footfall.runners.faults;

import io.footfall.runners.FootfallFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Starts the packaged {@code bin/footfall} in a fixture's directory, with a temporary directory of
 * the fixture's own.
 *
 * <pre>{@code
 * new Launcher(fixture).javaOptions("-Xmx512m").run("visits --all").exits(0);
 * }</pre>
 */
final class Launcher {
  private static final Path TARGET =
      Path.of(System.getProperty("footfall.root", ".."), "runners/target").toAbsolutePath();

  private final FootfallFixture fixture;
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> javaOptions = new ArrayList<>();

  Launcher(FootfallFixture fixture) {
    this.fixture = fixture;
    javaOptions("-Djava.io.tmpdir=" + temporaryDirectory());
    environment("FOOTFALL_CACHE", TARGET.resolve("launcher-cache").toString());
  }

  Launcher environment(String variable, String value) {
    environment.put(variable, value);
    return this;
  }

  Launcher javaOptions(String... options) {
    javaOptions.addAll(List.of(options));
    return environment("FOOTFALL_OPTS", String.join(" ", javaOptions));
  }

  Path temporaryDirectory() {
    return fixture.directory().resolve("tmp");
  }

  /** Starts a command line whose arguments hold no spaces. */
  Launch start(String line) throws IOException {
    ProcessBuilder command = new ProcessBuilder(TARGET.resolve("dist/bin/footfall").toString());
    command.command().addAll(List.of(line.split(" ", -1)));
    command.directory(fixture.directory().toFile()).environment().putAll(environment);
    return new Launch(
        command,
        Files.createTempDirectory(fixture.directory(), "output-"),
        Files.createDirectories(temporaryDirectory()));
  }

  FootfallFixture.Result run(String line) throws IOException {
    try (Launch launch = start(line)) {
      return launch.finish();
    }
  }
}
