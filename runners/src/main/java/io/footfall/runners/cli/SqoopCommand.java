package io.footfall.runners.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Dialects;
import io.footfall.transforms.jdbc.JdbcUrl;
import io.footfall.transforms.jdbc.Password;
import io.footfall.transforms.storage.Storage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A Sqoop-compatible command. Its options name the database, so it needs no settings file. */
abstract class SqoopCommand extends SettingsCommand {
  @Option(
      names = "--connect",
      required = true,
      paramLabel = "URL",
      description = "Such as jdbc:mysql://host:3306/database.")
  String url = "";

  @Option(names = "--username", paramLabel = "USER", description = "The database's user.")
  String user = "";

  @Option(
      names = "--password",
      paramLabel = "TEXT",
      description = "Its password, which other users of this machine can see.")
  @Nullable String password;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "A file whose first line is the password.")
  @Nullable String passwordFile;

  @Option(names = "-P", description = "Ask for the password.")
  boolean asksPassword;

  @Option(
      names = "--driver",
      paramLabel = "CLASS",
      description = "Any of MySQL's and MariaDB's. Footfall uses its own.")
  @Nullable String driver;

  @Option(
      names = {"-m", "--num-mappers"},
      paramLabel = "N",
      description = "The most connections at a time (default: 4).")
  int connections = 4;

  @SuppressWarnings("UnusedVariable") // SqoopArguments has read the file; this is for the help.
  @Option(
      names = "--options-file",
      paramLabel = "FILE",
      description = "Further arguments, one on each line.")
  private @Nullable String optionsFile;

  /** Sessions use the server's time zone, as the user's SQL expects. */
  Database database(Invocation invocation) throws IOException {
    if (Database.holdsAccount(url)) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "--connect must hold no user or password, as it is logged. Use --username and --password-file.");
    }
    JdbcUrl parsed = Dialects.parseUrl(url.strip()).orElse(null);
    if (parsed == null || (driver != null && !Dialects.acceptsDriver(parsed.url(), driver))) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "--connect and --driver must be for MySQL or MariaDB, such as jdbc:mysql://host:3306/database.");
    }
    if (parsed.databaseName().isEmpty() && !(this instanceof ListDatabasesCommand)) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "--connect names no database. Add one: jdbc:mysql://host:3306/database.");
    }
    if (connections < 1) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException("--num-mappers must be 1 or more.");
    }
    String name = parsed.databaseName().isEmpty() ? "server" : parsed.databaseName();
    Database database =
        new Database(name, parsed.url(), user, password(invocation), connections, false);
    database.probe(Retries.SHORT_BACKOFF);
    return database;
  }

  private Password password(Invocation invocation) throws IOException {
    if ((password == null ? 0 : 1) + (passwordFile == null ? 0 : 1) + (asksPassword ? 1 : 0) > 1) {
      throw FootfallException.usage("Give only one of --password, --password-file and -P.");
    }
    if (passwordFile != null) {
      return new Password.InFile(Storage.qualified(passwordFile).toString());
    }
    return asksPassword
        ? Password.Typed.of(promptForPassword(invocation))
        : password == null ? new Password.None() : Password.Typed.of(password);
  }

  private static String promptForPassword(Invocation invocation) throws IOException {
    if (Host.hasConsole()) {
      return new String(
          Objects.requireNonNullElse(
              requireNonNull(System.console()).readPassword("Password: "), new char[0]));
    }
    invocation.host().err().println("Reading the password from standard input");
    return Objects.requireNonNullElse(
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
  }

  /** Splits a list such as that of {@code --columns}. */
  static List<String> names(@Nullable String list) {
    return list == null
        ? List.of()
        : Stream.of(list.split(",")).map(name -> name.strip().replaceAll("^`|`$", "")).toList();
  }
}
