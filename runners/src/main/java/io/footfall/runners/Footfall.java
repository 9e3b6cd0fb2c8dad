package io.footfall.runners;

import io.footfall.runners.cli.FootfallCommand;
import io.footfall.runners.cli.Host;
import io.footfall.runners.engine.Runner;
import java.io.IOException;

/** The entry point of the launcher and of {@code spark-submit}. */
public final class Footfall {
  private Footfall() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Host host = Host.ofProcess(Runner.SPARK);
    if (YarnDriver.isThisProcess()) {
      YarnDriver.execute(host, arguments);
    } else {
      System.exit(FootfallCommand.execute(host, arguments));
    }
  }
}
