package io.footfall.runners.cli;

import static java.util.Objects.requireNonNull;

import io.footfall.pipeline.transfer.HiveName;
import io.footfall.pipeline.transfer.TableExport;
import io.footfall.transforms.export.ExportRows;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.text.Delimited;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    sortOptions = false,
    description =
        "Copy a Hive table or files into a MySQL table, as sqoop export does, but all or nothing.")
final class ExportCommand extends TransferCommand {
  /** Sqoop's names. */
  enum UpdateMode {
    UPDATEONLY,
    ALLOWINSERT
  }

  @Option(
      names = "--table",
      required = true,
      paramLabel = "NAME",
      description = "The table to fill.")
  String table = "";

  @Option(
      names = "--export-dir",
      paramLabel = "DIR",
      description = "Files of text or Parquet; wildcards work.")
  @Nullable String directory;

  @Option(
      names = "--update-key",
      paramLabel = "A,B",
      description = "Update the rows that match in these columns.")
  @Nullable String keys;

  @Option(
      names = "--update-mode",
      paramLabel = "updateonly|allowinsert",
      description = "Whether to insert the others (default: updateonly).")
  UpdateMode updateMode = UpdateMode.UPDATEONLY;

  @Mixin InputTextOptions input = new InputTextOptions();
  @Mixin TextOptions text = new TextOptions();

  @Override
  Transfer prepare() {
    if ((directory == null) == (hcatalogTable == null)) {
      throw FootfallException.usage("Give either --export-dir or --hcatalog-table.");
    }
    needs("--update-key", "--update-mode");
    for (String flag : TextOptions.FLAGS) {
      outranks(
          "--hcatalog-table", "the table's own format holds", flag, flag.replace("--", "--input-"));
    }
    ExportRows.Mode mode =
        keys == null
            ? ExportRows.Mode.INSERT
            : updateMode == UpdateMode.UPDATEONLY
                ? ExportRows.Mode.UPDATE
                : ExportRows.Mode.UPDATE_OR_INSERT;
    Optional<HiveName> hcatalog = hcatalog();
    Delimited delimited = input.over(text);
    return (context, database, metrics) -> {
      TableExport export =
          new TableExport(
              context, JdbcScan.ofTable(database, table), names(columns), mode, names(keys));
      if (hcatalog.isPresent()) {
        export.fromHive(hcatalog.get(), metrics);
      } else {
        export.fromFiles(requireNonNull(directory), delimited, metrics);
      }
      return Map.of(TableExport.STEP, List.of(table));
    };
  }
}
