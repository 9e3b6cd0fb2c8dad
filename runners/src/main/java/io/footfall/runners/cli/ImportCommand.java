package io.footfall.runners.cli;

import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.transfer.HiveName;
import io.footfall.pipeline.transfer.Import;
import io.footfall.pipeline.transfer.Incremental;
import io.footfall.pipeline.transfer.IntoFolder;
import io.footfall.pipeline.transfer.IntoHive;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.table.StorageClauses;
import io.footfall.transforms.table.StorageSpec;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "import",
    sortOptions = false,
    description = "Copy a MySQL table or query into Hive or files, as sqoop import does.")
final class ImportCommand extends TransferCommand {

  @Option(names = "--table", paramLabel = "NAME", description = "The table or view to read.")
  @Nullable String table;

  @Option(
      names = {"-e", "--query"},
      paramLabel = "SQL",
      description = "A query to read instead, with $$CONDITIONS in its WHERE.")
  @Nullable String query;

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "Only the rows of which this is true.")
  @Nullable String where;

  @Option(
      names = "--split-by",
      paramLabel = "COLUMN",
      description = "What to share the work by (default: the primary key).")
  @Nullable String splitBy;

  @Option(
      names = "--incremental",
      paramLabel = "append|lastmodified",
      description = "Only new rows.")
  Incremental.@Nullable Mode incremental;

  @Option(
      names = "--check-column",
      paramLabel = "COLUMN",
      description = "The column that tells which are new.")
  String checkColumn = "";

  @Option(
      names = "--last-value",
      paramLabel = "VALUE",
      description = "The value that the import before printed.")
  @Nullable String lastValue;

  @Option(
      names = "--create-hcatalog-table",
      description = "Create the table, which must not exist.")
  boolean createsHcatalogTable;

  @Option(
      names = "--hcatalog-storage-stanza",
      paramLabel = "SQL",
      description = "How to store it (default: stored as orc).")
  String stanza = "";

  @Option(
      names = "--hive-import",
      description = "Into a Hive table, which is created as text if there is none.")
  boolean hiveImport;

  @Option(
      names = "--hive-table",
      paramLabel = "[DB.]NAME",
      description = "That table (default: as in MySQL).")
  @Nullable String hiveTable;

  @Option(names = "--create-hive-table", description = "Fail if it exists.")
  boolean createsHiveTable;

  @Option(
      names = "--hive-overwrite",
      description = "Replace the rows of the table, or of the partitions that get rows.")
  boolean overwrites;

  @Option(
      names = "--target-dir",
      paramLabel = "DIR",
      description = "Into files here (default: the table's name).")
  @Nullable String targetDirectory;

  @Option(names = "--append", description = "Add to that directory.")
  boolean appends;

  @Option(names = "--delete-target-dir", description = "Replace it, once the new files are whole.")
  boolean replaces;

  @Option(names = "--as-textfile", description = "Write delimited text, as by default.")
  boolean asText;

  @Option(names = "--as-parquetfile", description = "Write Parquet.")
  boolean asParquet;

  @Mixin TextOptions text = new TextOptions();

  @Override
  Transfer prepare() throws IOException {
    checkFlags();
    Import.Target target = createTarget();
    Optional<Incremental> since =
        Optional.ofNullable(incremental)
            .map(mode ->
                new Incremental(mode, unqualify(checkColumn), Optional.ofNullable(lastValue)));
    return (context, database, metrics) -> {
      JdbcScan source = createScan(database);
      Optional<String> key = Optional.ofNullable(splitBy).map(ImportCommand::unqualify);
      if (query != null && key.isPresent() && source.find(key.get()).isEmpty()) {
        // Sqoop splits a query by a column that it does not select.
        context
            .messages()
            .accept("The query selects no " + key.get() + ", so one connection reads all of it");
        key = Optional.empty();
      }
      Map<String, List<String>> done =
          new LinkedHashMap<>(Map.of(Import.STEP, List.of(source.name())));
      new Import(context, source, key, since)
          .execute(target, metrics)
          .ifPresent(next -> done.put(SummaryText.NEXT_VALUE, List.of(next)));
      return done;
    };
  }

  private void checkFlags() {
    if ((table == null) == (query == null)) {
      throw FootfallException.usage("Give either --table or --query.");
    }
    if (query != null && !query.contains(JdbcScan.CONDITIONS_PLACEHOLDER)) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "--query must hold %s in its WHERE. Within double quotes, write \\%1$s.",
          JdbcScan.CONDITIONS_PLACEHOLDER);
    }
    needs("--incremental", "--check-column", "--last-value");
    needs("--check-column", "--incremental");
    needs("--hcatalog-table", "--create-hcatalog-table");
    needs("--hive-import", "--hive-table", "--create-hive-table");
    needs(hcatalogTable == null ? "--hive-import" : "--hcatalog-table", "--hive-overwrite");
    needs("--hcatalog-table", "--hcatalog-storage-stanza");
    excludes(
        "--hcatalog-table",
        "--hive-import",
        "--target-dir",
        "--append",
        "--delete-target-dir",
        "--as-parquetfile");
    excludes("--hive-import", "--enclosed-by");
    excludes("--as-parquetfile", "--as-textfile");
    excludes("--append", "--delete-target-dir", "--hive-overwrite");
    excludes("--incremental", hiveImport ? "--hive-overwrite" : "--delete-target-dir");
    outranks("--hcatalog-table", "the table's own format holds", TextOptions.FLAGS);
    outranks("--as-parquetfile", "Parquet has no separators", TextOptions.FLAGS);
    outranks(
        "--hive-import",
        "the rows go straight into the table",
        "--target-dir",
        "--delete-target-dir");
  }

  private JdbcScan createScan(Database database) {
    JdbcScan all =
        query == null
            ? JdbcScan.ofTable(database, requireNonNull(table))
            : JdbcScan.ofQuery(database, query);
    return (where == null ? all : all.where(where)).selectColumns(names(columns));
  }

  private Import.Target createTarget() throws IOException {
    Optional<HiveName> hcatalog = hcatalog();
    if (hcatalog.isPresent()) {
      IntoHive.Creation creation =
          createsHcatalogTable ? IntoHive.Creation.ALWAYS : IntoHive.Creation.NEVER;
      return new IntoHive(
          hcatalog.get(), creation, StorageClauses.parse(stanza), overwrites, false);
    }
    String name = hiveImport ? hiveTable : targetDirectory;
    if ((name == null && table == null) || "".equals(name)) {
      throw ErrorCode.MISSING_FLAG.toException(
          "Specify the destination with %s.",
          hiveImport ? "--hive-table" : "--target-dir or --hcatalog-table");
    }
    name = Objects.requireNonNullElse(name, table);
    if (hiveImport) {
      int dot = name.indexOf('.');
      return new IntoHive(
          new HiveName(
              dot < 0 ? "default" : name.substring(0, dot), name.substring(dot + 1), Map.of()),
          createsHiveTable ? IntoHive.Creation.ALWAYS : IntoHive.Creation.IF_ABSENT,
          new StorageClauses(
              List.of(), asParquet ? StorageSpec.PARQUET : StorageSpec.text(text.forHive())),
          overwrites,
          true);
    }
    boolean adds = appends || incremental == Incremental.Mode.APPEND;
    return new IntoFolder(
        name,
        asParquet ? Optional.empty() : Optional.of(text.forFiles()),
        adds
            ? IntoFolder.Existing.APPEND
            : replaces ? IntoFolder.Existing.REPLACE : IntoFolder.Existing.REFUSE);
  }

  /** Removes the table qualifier and the quotes from {@code column}. */
  private static String unqualify(String column) {
    return column.substring(column.lastIndexOf('.') + 1).replace("`", "");
  }
}
