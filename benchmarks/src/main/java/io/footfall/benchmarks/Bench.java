package io.footfall.benchmarks;

import io.footfall.testdata.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmarks' command line. */
@CommandLine.Command(
    name = "bench",
    sortOptions = false,
    description =
        "Times Footfall beside its peers, and fails if their results differ. Run it from the"
            + " project's root, on a quiet Linux machine with GNU time.")
public final class Bench implements Callable<Integer> {
  @Parameters(
      paramLabel = "SCENARIO",
      description = {
        "Without any, all but the last two of:",
        "full       a year less its last day, MySQL to MySQL",
        "report     that year's dashboard",
        "aggregate  that year's DWD to DWS",
        "cube       the same counts as a custom cube",
        "night      its last day; and that of a tenth as many visits",
        "growth     a tenth of the visits; one core and two",
        "month      211,197 visits, also in Hive",
        "small      --help, a mistake, status, partitions, show",
        "direct     mvn exec on 2%% and 8%% of the visits",
        "events     as many log lines, and a hundredth; a day from HBase",
        "applogs    half as many log lines in 2 files; a tenth in 10,000",
        "tables     import and export of as many rows; a sync of half",
        "shapes     other kinds of traffic, on a tenth of the visits",
        "memory     five times the visits, Footfall alone",
        "interfaces every command through the launcher, mvn exec and spark-submit"
      })
  private @Nullable Set<Scenario> scenarios;

  @Option(names = "--visits", showDefaultValue = Visibility.ALWAYS, description = "In the year.")
  private long visits = 10_000_000;

  @Option(
      names = "--peers",
      negatable = true,
      defaultValue = "true",
      fallbackValue = "true",
      description = "Whether to run the peers too, as by default.")
  private boolean peers;

  @Option(
      names = "--work",
      showDefaultValue = Visibility.ALWAYS,
      description = "For one run at a time. Keeps the generated sources, and the table.")
  private Path work = Path.of("benchmarks/target/work");

  @Option(names = "--launcher", showDefaultValue = Visibility.ALWAYS, description = "Footfall.")
  private Path launcher = Path.of("runners/target/dist/bin/footfall");

  @SuppressWarnings("UnusedVariable") // picocli reads it.
  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  private boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    if (!Files.isExecutable(launcher)) {
      System.err.println(launcher + " is missing. Run `make dist` in the project's root.");
      return CommandLine.ExitCode.USAGE;
    }
    Path directory = Files.createDirectories(work).toAbsolutePath();
    Directories.delete(directory.resolve("runs"));
    Report report = new Report(directory.resolve("results.md"));
    report.begin();
    Set<Scenario> chosen =
        scenarios == null ? EnumSet.range(Scenario.FULL, Scenario.SHAPES) : scenarios;
    try (Workspaces workspaces = new Workspaces(directory, launcher.toAbsolutePath())) {
      new Scenarios(chosen, visits, peers, workspaces, report).run();
    }
    System.err.println("Saved in " + report.file());
    return CommandLine.ExitCode.OK;
  }
}
