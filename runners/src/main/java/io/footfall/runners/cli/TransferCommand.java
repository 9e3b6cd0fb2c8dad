package io.footfall.runners.cli;

import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.settings.Settings;
import io.footfall.pipeline.settings.SettingsFile;
import io.footfall.pipeline.transfer.HiveName;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.jdbc.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * What {@code import} and {@code export} share: the flags that name a Hive table, and the summary.
 */
abstract class TransferCommand extends SqoopCommand {
  @Mixin EngineOptions engine = new EngineOptions();

  @Option(names = "--json", description = "Print the summary as JSON.")
  boolean json;

  @Option(
      names = "--columns",
      paramLabel = "A,B",
      description = "Only these columns, in this order.")
  @Nullable String columns;

  @Option(
      names = "--hcatalog-table",
      paramLabel = "NAME",
      description = "A Hive table, in any format.")
  @Nullable String hcatalogTable;

  @Option(
      names = "--hcatalog-database",
      paramLabel = "NAME",
      description = "Its database (default: default).")
  String hcatalogDatabase = "default";

  @Option(
      names = "--hcatalog-partition-keys",
      paramLabel = "K,L",
      description = "Some of its partition keys.")
  @Nullable String partitionKeys;

  @Option(names = "--hcatalog-partition-values", paramLabel = "V,W", description = "Their values.")
  @Nullable String partitionValues;

  @Spec @Nullable CommandSpec spec;

  private final JobMetrics metrics = new JobMetrics();
  private final List<String> warnings = new ArrayList<>();
  private Map<String, List<String>> plan = Map.of();

  /** Refuses wrong flags before anything is opened, and returns the work. */
  abstract Transfer prepare() throws IOException;

  interface Transfer {
    /** Returns what it did, by step. */
    Map<String, List<String>> execute(RunContext context, Database database, JobMetrics metrics)
        throws IOException;
  }

  @Override
  final void run(Invocation invocation) throws IOException {
    needs(
        "--hcatalog-table",
        "--hcatalog-database",
        "--hcatalog-partition-keys",
        "--hcatalog-partition-values");
    Transfer transfer = prepare();
    Settings settings =
        has("--config") || Files.exists(config) ? SettingsFile.read(config) : Settings.none();
    RunContext context = invocation.context(settings, engine, false, Retries.SHORT_BACKOFF);
    warnings.forEach(warning -> context.messages().accept("Warning: " + warning));
    Database database = database(invocation);
    metrics.time(name(), () -> plan = transfer.execute(context, database, metrics));
  }

  @Override
  final void report(Invocation invocation) {
    Summary.JobSummary job =
        new Summary.JobSummary(
            name(),
            plan,
            Summary.listSteps(metrics),
            List.of(),
            invocation.problem().map(Problem::message).orElse(null));
    invocation.summarize(Outcome.OK, null, List.of(job), warnings, json);
  }

  private String name() {
    return requireNonNull(spec).name();
  }

  boolean has(String flag) {
    return requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(flag);
  }

  private List<String> given(String... flags) {
    return Stream.of(flags).filter(this::has).toList();
  }

  /** Refuses flags that mean nothing without another. */
  void needs(String needed, String... flags) {
    if (!has(needed) && !given(flags).isEmpty()) {
      throw ErrorCode.MISSING_FLAG.toException(
          "%s needs %s. Add that, or leave it out.", given(flags).getFirst(), needed);
    }
  }

  /** Refuses flags that contradict another. */
  void excludes(String other, String... flags) {
    if (has(other) && !given(flags).isEmpty()) {
      throw FootfallException.usage(
          "%s does not go with %s. Leave one out.", given(flags).getFirst(), other);
    }
  }

  /** Tells of flags that Sqoop takes beside another, and that change nothing there. */
  void outranks(String other, String why, String... flags) {
    if (has(other)) {
      given(flags).forEach(flag -> warnings.add(flag + " has no effect: " + why + "."));
    }
  }

  Optional<HiveName> hcatalog() {
    List<String> keys = names(partitionKeys);
    List<String> values =
        partitionValues == null
            ? List.of()
            : keys.size() == 1 ? List.of(partitionValues.strip()) : names(partitionValues);
    if (keys.size() != values.size() || values.contains("")) {
      throw FootfallException.usage(
          "--hcatalog-partition-values must give a value for each of --hcatalog-partition-keys.");
    }
    Map<String, String> partition = new LinkedHashMap<>();
    IntStream.range(0, keys.size())
        .forEach(i -> partition.put(keys.get(i).toLowerCase(Locale.ROOT), values.get(i)));
    return Optional.ofNullable(hcatalogTable)
        .map(table -> new HiveName(hcatalogDatabase, table, partition));
  }
}
