package io.footfall.runners;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.runners.cli.FootfallCommand;
import io.footfall.runners.cli.Host;
import io.footfall.runners.engine.Runner;
import io.footfall.testdata.Directories;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.ReferenceCounts;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.reference.Unmatched;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Visit;
import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.hive.Warehouse;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/**
 * One installation: a directory with settings and a warehouse, a source database and a target. The
 * real command line runs on it in this process, on DirectRunner unless it is told otherwise.
 *
 * <pre>{@code
 * @AutoClose private final FootfallFixture fixture = new FootfallFixture();
 *
 * fixture.insert(Visit.at(1, "2019-07-01 09:00:00"));
 * fixture.runSuccessfully("visits --all");
 * fixture.assertCountsMatchReference();
 * }</pre>
 */
public final class FootfallFixture implements AutoCloseable {
  private static final Set<String> COMMANDS_WITH_A_RUNNER =
      Set.of("run", "visits", "verify", "events", "applogs", "sync", "cube", "import", "export");
  private static final Pattern LOG_NAME = Pattern.compile("The log is in (.+)");

  private final List<Path> logs = new CopyOnWriteArrayList<>();
  private final Path directory = Directories.createTemporary("fixture");
  private final Map<String, String> settings = new TreeMap<>();
  private final TestDatabase chat;
  private final TestDatabase bi;
  private String retainedPrefix = "itcast";
  private Optional<LocalDate> today = Optional.empty();

  /**
   * The exit code and output of a command.
   *
   * @param failures those that the command reported; empty if it ran in a separate process
   */
  public record Result(int exitCode, String out, String err, List<FootfallException> failures) {
    public JsonNode json() {
      try {
        return new ObjectMapper().readTree(out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** A list in the JSON of the first job, such as {@code /plan/extract}. */
    public List<String> list(String pointer) {
      List<String> values = new ArrayList<>();
      assertThat(json().at(JsonPointer.compile("/jobs/0" + pointer).head()).isObject())
          .as(out)
          .isTrue();
      json().at("/jobs/0" + pointer).forEach(value -> values.add(value.asText()));
      return values;
    }

    /** The value of {@code metric} for {@code step} in the first job's JSON. */
    public long count(String step, String metric) {
      for (JsonNode each : json().at("/jobs/0/steps")) {
        if (each.get("name").asText().equals(step)) {
          return each.get(metric).asLong();
        }
      }
      throw new AssertionError("No step " + step + " in " + out);
    }

    /**
     * Asserts the exit code, and that standard error contains {@code phrases} and no stack trace.
     */
    public Result exits(int expected, String... phrases) {
      assertThat(exitCode).as("exit code after:%n%s%s", out, err).isEqualTo(expected);
      assertThat(err).doesNotContain("\tat ");
      for (String phrase : phrases) {
        assertThat(err).contains(phrase);
      }
      return this;
    }

    /**
     * Asserts the exit code of {@code code}, and that a failure with that code was printed whose
     * message contains {@code values}.
     */
    public Result failsWith(ErrorCode code, String... values) {
      exits(
          switch (code.kind()) {
            case USAGE -> 2;
            case REFUSED -> 3;
            case SERVICE -> 4;
            case LOCKED -> 5;
          });
      assertThat(failures)
          .as("failures after:%n%s%s", out, err)
          .anySatisfy(failure -> {
            assertThat(failure.code()).isEqualTo(code);
            assertThat(err).contains(failure.getMessage());
            for (String value : values) {
              assertThat(failure).hasMessageContaining(value);
            }
          });
      return this;
    }
  }

  public FootfallFixture() {
    this(SqlServer.shared());
  }

  public FootfallFixture(SqlServer server) {
    chat = server.createDatabase();
    bi = server.createDatabase();
    set("timezone", "Asia/Shanghai").set("warehouse.dir", "warehouse");
    set("visits.source", "chat").set("visits.target", "bi");
    connect("chat", chat).connect("bi", bi);
  }

  public Path directory() {
    return directory;
  }

  public Path config() {
    return directory.resolve("footfall.yaml");
  }

  public Path warehouse() {
    return directory.resolve(settings.getOrDefault("warehouse.dir", "warehouse"));
  }

  /** The Hive database of the events job. */
  public String eventsDatabase() {
    return settings.getOrDefault("events.database", "web_events");
  }

  /** What the names of the Hive databases start with. */
  public String prefix() {
    return settings.getOrDefault("visits.prefix", retainedPrefix);
  }

  public TestDatabase chat() {
    return chat;
  }

  public TestDatabase bi() {
    return bi;
  }

  /** Changes the settings file. A key is a path, such as {@code visits.layout}. */
  public FootfallFixture set(String key, Object value) {
    settings.put(key, value.toString());
    return writeSettings();
  }

  public FootfallFixture unset(String key) {
    settings.remove(key);
    return writeSettings();
  }

  /** Takes the visits job out of the settings. The prefix stays, to name Hive databases with. */
  public FootfallFixture withoutVisits() {
    retainedPrefix = prefix();
    return unset("visits.source").unset("visits.target").unset("visits.prefix");
  }

  /** Gives a database of the settings this address and account. */
  public FootfallFixture connect(String name, TestDatabase account) {
    write(name + ".password", account.password() + "\n");
    return set("databases." + name + ".url", account.url())
        .set("databases." + name + ".user", account.user())
        .set("databases." + name + ".passwordFile", name + ".password");
  }

  /** Fixes the clock at 02:00 on {@code day}. The default is the system clock. */
  public FootfallFixture setToday(String day) {
    today = Optional.of(LocalDate.parse(day));
    return this;
  }

  /** Inserts each visit into the tables of its own month. */
  public FootfallFixture insert(Visit... visits) {
    ChatTables.insert(chat, List.of(visits));
    return this;
  }

  /**
   * Runs a command line whose arguments hold no spaces. One that ends in {@code --} goes without
   * DirectRunner's slow checks of each element.
   */
  public Result run(String line) {
    return run(line, (_, _) -> {});
  }

  /** Calls {@code observer} before each commit step. It may throw to inject a failure. */
  public Result run(String line, CommitGuard observer) {
    return run(List.of(line.split(" ", -1)), observer);
  }

  /**
   * Runs one of Sqoop's commands on the source database. Flags hold no spaces; further arguments
   * may.
   */
  public Result runSqoop(String tool, String flags, String... more) {
    return run(buildSqoopArguments(tool, flags, more), (_, _) -> {});
  }

  public List<String> buildSqoopArguments(String tool, String flags, String... more) {
    List<String> commandLine =
        new ArrayList<>(List.of(tool, "--connect", chat.url(), "--username", chat.user()));
    commandLine.addAll(List.of("--password-file", directory.resolve("chat.password").toString()));
    commandLine.addAll(List.of(flags.split(" ")));
    commandLine.addAll(List.of(more));
    return commandLine;
  }

  /** The rows of a warehouse table as show prints them, with | between values. */
  public List<String> show(String table) {
    return runSuccessfully("show " + table + " --limit 10000000")
        .out()
        .lines()
        .skip(1)
        .map(line -> line.replace('\t', '|'))
        .toList();
  }

  public Result run(List<String> commandLine, CommitGuard observer) {
    List<String> arguments = new ArrayList<>(commandLine);
    arguments.addAll(
        arguments.get(0).startsWith("-") ? arguments.size() : 1,
        List.of("--config", config().toString()));
    if (COMMANDS_WITH_A_RUNNER.contains(arguments.get(0)) && !arguments.contains("--")) {
      arguments.addAll(List.of("--", "--enforceImmutability=true", "--enforceEncodability=true"));
      // DirectRunner polls in a thread of its own, which would take a core from the other test JVM.
      arguments.add("--targetParallelism=1");
    }
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    List<FootfallException> failures = new ArrayList<>();
    Host host =
        new Host(
            new PrintWriter(out),
            new PrintWriter(err),
            false,
            createClock(),
            Runner.DIRECT,
            observer,
            failures::add);
    int exitCode = FootfallCommand.execute(host, arguments.toArray(String[]::new));
    LOG_NAME.matcher(err.toString()).results().forEach(log -> logs.add(Path.of(log.group(1))));
    return new Result(exitCode, out.toString(), err.toString(), failures);
  }

  /** Runs a command that fails just before the first {@code step}. */
  public Result runFailingBefore(CommitStep step, String line) {
    return runFailingBefore(step, "", line);
  }

  /** Runs a command that fails just before {@code step} on a target that contains {@code name}. */
  public Result runFailingBefore(CommitStep step, String name, String line) {
    CommitGuard failingGuard =
        (next, target) -> {
          if (next == step && target.contains(name)) {
            throw new IllegalStateException("died before " + step + " on " + target);
          }
        };
    return run(line, failingGuard).exits(1, "died before");
  }

  public Result runSuccessfully(String line) {
    return run(line).exits(0);
  }

  /** Runs a command, and asserts that the warehouse and the target are as they were. */
  public Result runAndAssertUnchanged(String line) {
    Layers layers = readLayers();
    Map<String, List<String>> target = readTargetTables();
    Result result = run(line);
    assertThat(readLayers()).as("the warehouse after:%n%s", result).isEqualTo(layers);
    assertThat(readTargetTables()).as("MySQL after:%n%s", result).isEqualTo(target);
    return result;
  }

  /** The rows of every table in the target, Footfall's own records included. */
  public Map<String, List<String>> readTargetTables() {
    Map<String, List<String>> tables = new TreeMap<>();
    for (List<String> table : bi.query("SHOW FULL TABLES WHERE Table_type <> 'VIEW'")) {
      List<List<String>> rows = bi.query("SELECT * FROM " + table.get(0));
      tables.put(table.get(0), rows.stream().map(Object::toString).sorted().toList());
    }
    return tables;
  }

  /** Reads the result tables from MySQL. */
  public ResultTables readResults() {
    return ResultTables.read(bi, getLayout());
  }

  /** Computes the expected results in DuckDB from the current source and settings. */
  public ResultTables computeExpectedResults() {
    return ReferenceCounts.of(
        chat, getLayout(), Unmatched.valueOf(getVisitsSetting("unmatched", "keep")));
  }

  public void assertCountsMatchReference() {
    assertThat(readResults().differencesFrom(computeExpectedResults())).isEmpty();
  }

  /** Reads the committed contents of the warehouse. */
  public Layers readLayers() {
    Optional<String> metastore = Optional.ofNullable(settings.get("warehouse.metastore"));
    try (Warehouse opened =
        metastore.isPresent()
            ? Warehouse.remote(metastore, Optional.empty(), Retries.SHORT_BACKOFF)
            : Warehouse.snapshot(warehouse())) {
      return Layers.read(opened, prefix());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a file beside the settings. */
  public Path write(String name, String text) {
    try {
      Files.createDirectories(directory.resolve(name).getParent());
      return Files.writeString(directory.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    logs.forEach(Directories::delete);
    Directories.delete(directory);
  }

  private Layout getLayout() {
    return Layout.valueOf(getVisitsSetting("layout", "quarterly"));
  }

  private String getVisitsSetting(String key, String usual) {
    return settings.getOrDefault("visits." + key, usual).toUpperCase(Locale.ROOT);
  }

  private Clock createClock() {
    return today
        .map(day -> day.atTime(2, 0).atZone(ZoneId.of(settings.get("timezone"))).toInstant())
        .map(instant -> Clock.fixed(instant, ZoneOffset.UTC))
        .orElse(Clock.systemUTC());
  }

  private FootfallFixture writeSettings() {
    StringBuilder yaml = new StringBuilder();
    List<String> previous = List.of();
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      List<String> path = List.of(setting.getKey().split("\\.", -1));
      int depth = 0;
      while (depth < previous.size() && previous.get(depth).equals(path.get(depth))) {
        depth++;
      }
      for (; depth < path.size(); depth++) {
        yaml.append("  ".repeat(depth)).append(path.get(depth)).append(':');
        yaml.append(depth == path.size() - 1 ? " " + setting.getValue() + "\n" : "\n");
      }
      previous = path;
    }
    write("footfall.yaml", yaml.toString());
    return this;
  }
}
