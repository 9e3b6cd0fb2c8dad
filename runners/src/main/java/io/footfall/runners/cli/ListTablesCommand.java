package io.footfall.runners.cli;

import io.footfall.transforms.jdbc.SqlTable;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "list-tables", description = "List a MySQL database's tables.")
final class ListTablesCommand extends SqoopCommand {
  @Override
  void run(Invocation invocation) throws IOException {
    invocation.startLog();
    database(invocation).call(SqlTable::names).forEach(invocation.host().out()::println);
  }
}
