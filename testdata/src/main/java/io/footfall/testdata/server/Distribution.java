package io.footfall.testdata.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What differs between the servers that speak MySQL's protocol. */
sealed interface Distribution permits MariaDb, MySql {
  /** The program and the options that each of its runs needs. */
  List<String> command();

  /**
   * Makes {@code command} one that fills an empty data directory with the system tables and ends.
   */
  ProcessBuilder installer(List<String> command, Path scratch) throws IOException;
}
