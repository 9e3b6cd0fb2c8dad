package io.footfall.runners.cli;

import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.transforms.hive.TableBrowser;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "partitions", description = "List a table's partitions, with location and rows.")
final class PartitionsCommand extends SettingsCommand {
  @Parameters(paramLabel = "DB.TABLE", description = "Such as itcast_dwd.visit_consult_dwd.")
  String table = "";

  @Override
  void run(Invocation invocation) throws IOException {
    PrintWriter out = invocation.host().out();
    try (WarehouseSession session = invocation.read()) {
      TableBrowser browser = new TableBrowser(session.warehouse(), table);
      browser.prefetchRowCounts();
      browser
          .partitions()
          .forEach((name, partition) ->
              out.println(name + "\t" + partition.location() + "\t" + partition.rows()));
    }
  }
}
