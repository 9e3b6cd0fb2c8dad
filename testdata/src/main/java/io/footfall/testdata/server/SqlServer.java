package io.footfall.testdata.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.testdata.Assumptions;
import io.footfall.testdata.Directories;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A real MariaDB or MySQL on a free loopback port, which checks passwords and grants. It ends with
 * the JVM at the latest. Options given by the caller come last, so they override the defaults.
 *
 * <pre>{@code
 * TestDatabase chat = SqlServer.shared().createDatabase();
 * }</pre>
 */
public final class SqlServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static @Nullable SqlServer shared;

  private final Path scratch = Directories.createTemporary("sql");
  private final Path log = scratch.resolve("server.log");
  private final String secret = UUID.randomUUID().toString().substring(0, 8);
  private final int port = findFreePort();
  private final AtomicInteger databases = new AtomicInteger();
  private final List<String> command;
  private volatile @Nullable Process process;

  SqlServer(Distribution distribution, Optional<Path> keptData, String... options) {
    Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
    Path data = keptData.orElse(scratch.resolve("data")).toAbsolutePath();
    command = new ArrayList<>(distribution.command());
    command.addAll(
        List.of(
            "--datadir=" + data,
            "--tmpdir=" + scratch,
            "--socket=" + scratch.resolve("socket"),
            "--pid-file=" + scratch.resolve("pid"),
            "--bind-address=" + HOST,
            "--port=" + port,
            "--skip-name-resolve",
            "--character-set-server=utf8mb4",
            "--local-infile=1",
            // Commits survive a kill of the process, though not of the machine.
            "--innodb-flush-log-at-trx-commit=2"));
    if ("root".equals(System.getProperty("user.name"))) {
      command.add("--user=root");
    }
    try {
      if (!Files.exists(data.resolve("mysql"))) {
        Files.createDirectories(data);
        if (launch(distribution.installer(command, scratch)).onExit().join().exitValue() != 0) {
          throw failure("could not create its system tables");
        }
      }
      command.add("--init-file=" + Files.write(scratch.resolve("init.sql"), administratorSql()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    command.addAll(List.of(options));
    start();
  }

  /** Starts the machine's MariaDB, or else a bundled one, on data that {@link #close} deletes. */
  public static SqlServer mariaDb(String... serverOptions) {
    return new SqlServer(MariaDb.find(), Optional.empty(), serverOptions);
  }

  /** Starts MariaDB on data that stays, and that a later call can open again. */
  public static SqlServer mariaDbIn(Path dataDir, String... serverOptions) {
    return new SqlServer(MariaDb.find(), Optional.of(dataDir), serverOptions);
  }

  /** Starts the {@code mysqld} that the environment variable {@code FOOTFALL_MYSQLD} names. */
  public static SqlServer mySql(String... serverOptions) {
    Path mysqld =
        Assumptions.assumePresent(
            Optional.ofNullable(System.getenv("FOOTFALL_MYSQLD"))
                .map(Path::of)
                .filter(Files::isRegularFile),
            "MySQL (set FOOTFALL_MYSQLD)");
    return new SqlServer(new MySql(mysqld), Optional.empty(), serverOptions);
  }

  /** One MariaDB for all the tests of a JVM. Don't close, kill or reconfigure it. */
  public static synchronized SqlServer shared() {
    if (shared == null) {
      shared = mariaDb();
    }
    return shared;
  }

  public int port() {
    return port;
  }

  /** An account with all privileges, for grants and global settings. */
  public TestDatabase administrator() {
    return new TestDatabase(port, "mysql", "administrator", "admin-" + secret);
  }

  public TestDatabase createDatabase() {
    return createDatabase("test_" + secret + "_" + databases.incrementAndGet());
  }

  /** Creates the database unless it exists, and a user with all privileges on it and no others. */
  public TestDatabase createDatabase(String name) {
    administrator().execute("CREATE DATABASE IF NOT EXISTS `" + name + "`");
    return createUser(name, "etl_" + name, "ALL");
  }

  /**
   * The same database, as seen by a new user with only these privileges, such as {@code SELECT}.
   */
  public TestDatabase createUser(TestDatabase database, String privileges) {
    return createUser(
        database.name(), "user_" + secret + "_" + databases.incrementAndGet(), privileges);
  }

  private TestDatabase createUser(String database, String user, String privileges) {
    TestDatabase account = new TestDatabase(port, database, user, "Sesame-" + secret);
    administrator()
        .execute(
            accountSql(account, privileges + " ON `" + database + "`.*", "")
                .toArray(String[]::new));
    return account;
  }

  /** Starts the server after a {@link #kill}, and returns once it takes connections. */
  public void start() {
    if (process != null && process.isAlive()) {
      throw new IllegalStateException("The server is running already");
    }
    Process server = launch(new ProcessBuilder(command));
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (!acceptsConnections()) {
      if (!server.isAlive() || Instant.now().isAfter(deadline)) {
        kill();
        throw failure("did not start");
      }
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
  }

  /** Ends the server at once, as a crash would. */
  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  /** Shuts the server down cleanly, then starts it on the same port and data. */
  public void restart() {
    shutDown();
    start();
  }

  @Override
  public void close() {
    if (!Files.exists(scratch.resolve("data"))) {
      // The data directory is kept, and a clean shutdown avoids crash recovery at the next start.
      shutDown();
    }
    discard();
  }

  private void shutDown() {
    if (process != null) {
      process.destroy();
      process.onExit().join();
    }
  }

  private void discard() {
    kill();
    Directories.delete(scratch);
  }

  private Process launch(ProcessBuilder builder) {
    try {
      Process launched =
          builder.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile())).start();
      process = launched;
      return launched;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean acceptsConnections() {
    try {
      administrator().connect().close();
      return true;
    } catch (SQLException notYet) {
      return false;
    }
  }

  private List<String> administratorSql() {
    return accountSql(administrator(), "ALL ON *.*", " WITH GRANT OPTION");
  }

  private static List<String> accountSql(TestDatabase account, String privileges, String option) {
    String user = "'" + account.user() + "'@'" + HOST + "'";
    return List.of(
        "CREATE USER IF NOT EXISTS " + user + ";",
        "ALTER USER " + user + " IDENTIFIED BY '" + account.password() + "';",
        "GRANT " + privileges + " TO " + user + option + ";");
  }

  private IllegalStateException failure(String description) {
    try {
      String output = new String(Files.readAllBytes(log), UTF_8);
      return new IllegalStateException(command.get(0) + " " + description + ":\n" + output);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static int findFreePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
