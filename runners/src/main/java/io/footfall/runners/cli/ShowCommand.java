package io.footfall.runners.cli;

import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.hive.TableBrowser;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Print rows of a warehouse table.")
final class ShowCommand extends SettingsCommand {
  @Parameters(paramLabel = "DB.TABLE", description = "Such as itcast_dws.visit_dws.")
  String table = "";

  @Option(names = "--limit", paramLabel = "N", description = "How many rows (default: 20).")
  long limit = 20;

  @Override
  void run(Invocation invocation) throws IOException {
    if (limit < 0) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException("--limit must be 0 or more.");
    }
    PrintWriter out = invocation.host().out();
    try (WarehouseSession session = invocation.read()) {
      TableBrowser browser = new TableBrowser(session.warehouse(), table);
      TextTable aligned = new TextTable(browser.columns());
      // Lined up for a person, and with tabs for a program.
      boolean lineUp = invocation.host().terminal() && Host.hasConsole();
      Consumer<List<String>> lines =
          lineUp ? aligned::add : cells -> out.append(String.join("\t", cells)).append('\n');
      if (!lineUp) {
        lines.accept(browser.columns());
      }
      browser.forRows(limit, row -> lines.accept(row.stream().map(TextTable::escape).toList()));
      if (lineUp) {
        aligned.print(out);
      }
    }
  }
}
