package io.footfall.runners.cli;

import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "list-databases", description = "List a MySQL server's databases.")
final class ListDatabasesCommand extends SqoopCommand {
  @Override
  void run(Invocation invocation) throws IOException {
    invocation.startLog();
    database(invocation)
        .call(session -> session.dialect().getCatalog().listDatabases(session))
        .forEach(invocation.host().out()::println);
  }
}
