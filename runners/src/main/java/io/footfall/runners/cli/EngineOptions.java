package io.footfall.runners.cli;

import io.footfall.pipeline.session.Engine;
import io.footfall.runners.engine.ProgressDisplay;
import io.footfall.runners.engine.Runner;
import io.footfall.transforms.failure.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The choice of runner. */
final class EngineOptions {
  @Option(
      names = "--runner",
      paramLabel = "spark|direct",
      description = "Beam's runner (default: spark).")
  @Nullable Runner runner;

  @Parameters(
      paramLabel = "-- BEAM_OPTION",
      description = "Beam's own options, such as --jobName=nightly.")
  List<String> beamOptions = new ArrayList<>();

  Engine create(Host host) {
    for (String option : beamOptions) {
      if (!option.startsWith("--")) {
        throw ErrorCode.UNKNOWN_FLAG.toException(
            "\"%s\" is not an option. Name a day with --date, and put Beam's options after --.",
            option);
      }
    }
    ProgressDisplay display = new ProgressDisplay(host.err(), host.terminal());
    return Objects.requireNonNullElse(runner, host.defaultRunner()).engine(beamOptions, display);
  }

  /** For a command that takes a name, which Beam's options would otherwise take too. */
  static final class AfterName implements CommandLine.IModelTransformer {
    @Override
    public CommandLine.Model.CommandSpec transform(CommandLine.Model.CommandSpec command) {
      for (var parameter : List.copyOf(command.positionalParameters())) {
        if (parameter.isMultiValue()) {
          command.remove(parameter).addPositional(parameter.toBuilder().index("1..*").build());
        }
      }
      return command;
    }
  }
}
