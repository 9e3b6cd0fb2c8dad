package io.footfall.testdata.server;

import io.footfall.testdata.Assumptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A MariaDB under {@code home}, which holds its {@code share} directory. */
record MariaDb(Path home, Path mariadbd) implements Distribution {
  /** The machine's own MariaDB, or else the one on the class path. */
  static MariaDb find() {
    return installed().orElseGet(BundledMariaDb::unpack);
  }

  private static Optional<MariaDb> installed() {
    return Assumptions.findOnPath("mariadbd")
        .or(() -> Optional.of(Path.of("/usr/sbin/mariadbd")).filter(Files::isExecutable))
        .map(MariaDb::around);
  }

  private static MariaDb around(Path link) {
    try {
      Path mariadbd = link.toRealPath();
      return new MariaDb(mariadbd.resolveSibling("..").normalize(), mariadbd);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<String> command() {
    // From 11.4 on, each start would otherwise spend seconds on making a TLS key.
    return List.of(mariadbd.toString(), "--no-defaults", "--basedir=" + home, "--skip-ssl");
  }

  /** Does the part of {@code mariadb-install-db} that matters, without a shell and much sooner. */
  @Override
  public ProcessBuilder installer(List<String> command, Path scratch) throws IOException {
    Path script = scratch.resolve("install.sql");
    Files.writeString(
        script,
        "CREATE DATABASE IF NOT EXISTS mysql;\nUSE mysql;\n"
            + script("system_tables.sql")
            + script("performance_tables.sql"));
    ProcessBuilder installer = new ProcessBuilder(command.toArray(String[]::new));
    installer.command().add("--bootstrap");
    return installer.redirectInput(script.toFile());
  }

  private String script(String name) throws IOException {
    return Files.readString(
        Stream.of("share", "share/mariadb", "share/mysql")
            .map(home::resolve)
            .flatMap(in -> Stream.of(in.resolve("mariadb_" + name), in.resolve("mysql_" + name)))
            .filter(Files::exists)
            .findFirst()
            .orElseThrow(() -> new IOException("No mariadb_" + name + " in " + home + "/share")));
  }
}
