package io.footfall.runners.cli;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.failure.FootfallException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. Nothing here loads Beam, Hadoop or Spark before a command needs them. */
@Command(
    name = "footfall",
    description = "Exact distinct counts of web traffic, from MySQL through Hive and back.",
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = FootfallCommand.Version.class,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:done",
      "1:a fault in Footfall",
      "2:usage or settings",
      "3:data refused",
      "4:a service failed",
      "5:another run holds the lock"
    })
public final class FootfallCommand {
  private static final List<Class<? extends SettingsCommand>> COMMANDS =
      List.of(
          InitCommand.class,
          CheckCommand.class,
          RunCommand.class,
          StatusCommand.class,
          VisitsCommand.class,
          VerifyCommand.class,
          EventsCommand.class,
          AppLogsCommand.class,
          SyncCommand.class,
          CubeCommand.class,
          ImportCommand.class,
          ExportCommand.class,
          ListDatabasesCommand.class,
          ListTablesCommand.class,
          ReportCommand.class,
          ShowCommand.class,
          PartitionsCommand.class);

  private FootfallCommand() {}

  /** Runs one command, and returns its exit code. */
  public static int execute(Host host, String... arguments) {
    // Hive and its libraries change the case of names, and format numbers, in the default locale.
    Locale.setDefault(Locale.US);
    try {
      checkReadable(arguments);
      return execute(host, SqoopArguments.withOptionsFiles(arguments));
    } catch (FootfallException mistake) {
      host.failureListener().accept(mistake);
      host.err().println("footfall: " + mistake.getMessage());
      return Outcome.USAGE.exitCode();
    } finally {
      host.out().flush();
    }
  }

  /**
   * Java marks the bytes that it could not decode, and {@code spark-submit} in an ASCII locale
   * hands each on as a question mark. A filter with either would match no row.
   */
  private static void checkReadable(String... arguments) {
    String encoding = System.getProperty("native.encoding");
    String line = String.join(" ", arguments);
    if (line.contains("\uFFFD") || (line.contains("??") && !encoding.equals("UTF-8"))) {
      throw FootfallException.usage(
          "An argument is not text in this locale's encoding, %s. Type it in UTF-8, and set LC_ALL=C.UTF-8 for spark-submit.",
          encoding);
    }
  }

  private static int execute(Host host, List<String> words) {
    CommandLine line = new CommandLine(new FootfallCommand());
    COMMANDS.forEach(command -> add(command, words.isEmpty() ? "" : words.getFirst(), line));
    line.addSubcommand("completion", new AutoComplete.GenerateCompletion());
    line.setOut(host.out())
        .setErr(host.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(LocalDate.class, DaysOptions::parseDate)
        .setParameterExceptionHandler((mistake, all) -> explain(mistake, host))
        .setExecutionStrategy(parsed -> {
          Integer helped = CommandLine.executeHelpRequest(parsed);
          if (helped != null) {
            return helped;
          }
          return parsed.hasSubcommand()
                  && parsed.subcommand().commandSpec().userObject()
                      instanceof SettingsCommand command
              ? command.execute(host)
              : new CommandLine.RunLast().execute(parsed);
        });
    if (words.isEmpty()) {
      line.usage(host.err());
      return Outcome.USAGE.exitCode();
    }
    return line.execute(SqoopArguments.respell(line, words));
  }

  /** Looking into every command's options would double the start, so most are only listed. */
  private static void add(Class<?> command, String chosen, CommandLine line) {
    Command about = requireNonNull(command.getAnnotation(Command.class));
    if (chosen.equals(about.name()) || chosen.equals("completion")) {
      line.addSubcommand(new CommandLine(command));
    } else {
      CommandLine.Model.CommandSpec listed = CommandLine.Model.CommandSpec.create();
      listed.usageMessage().description(about.description());
      line.addSubcommand(about.name(), listed);
    }
  }

  private static int explain(CommandLine.ParameterException mistake, Host host) {
    host.err().println("footfall: " + mistake.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(mistake, host.err());
    host.err()
        .println("See " + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return Outcome.USAGE.exitCode();
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = FootfallCommand.class.getPackage().getImplementationVersion();
      return new String[] {"footfall " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
