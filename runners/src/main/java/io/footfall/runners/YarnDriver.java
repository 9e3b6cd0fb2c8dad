package io.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.runners.cli.FootfallCommand;
import io.footfall.runners.cli.Host;
import io.footfall.runners.engine.SparkContexts;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.security.PrivilegedExceptionAction;
import java.util.stream.Collectors;
import org.apache.commons.io.output.TeeWriter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Runs a command inside YARN's application master, as {@code --deploy-mode cluster} does.
 *
 * <p>There, nobody sees the process's output or exit code. Success is a {@code main} that returns
 * after it has started a Spark context, and any other ending is taken for a crash and run again.
 */
final class YarnDriver {
  /** Names a directory that gets the files {@code stdout}, {@code stderr} and {@code exit-code}. */
  private static final String RESULTS = "spark.footfall.results";

  private YarnDriver() {}

  static boolean isThisProcess() {
    return "yarn".equals(System.getProperty("spark.master"))
        && "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  static void execute(Host container, String... arguments)
      throws IOException, InterruptedException {
    submitter()
        .doAs(
            (PrivilegedExceptionAction<Boolean>)
                () -> {
                  runAndReport(container, arguments);
                  return true;
                });
  }

  /** Spark starts {@code main} on a plain thread, which acts as the container's own user. */
  private static UserGroupInformation submitter() throws IOException {
    UserGroupInformation container = UserGroupInformation.getCurrentUser();
    if (container.hasKerberosCredentials()) {
      return container;
    }
    UserGroupInformation submitter =
        UserGroupInformation.createRemoteUser(System.getenv("SPARK_USER"));
    submitter.addCredentials(container.getCredentials());
    return submitter;
  }

  private static void runAndReport(Host container, String... arguments) {
    // YARN gives up on a driver that has no context after 100 s, as one waiting for the lock would.
    SparkContexts.startInBackground();
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = FootfallCommand.execute(copying(container, out, err), arguments);
    save("stdout", out.toString());
    save("stderr", err.toString());
    save("exit-code", exitCode + "\n");
    // YARN accepts no verdict from a driver that never had a context.
    SparkContexts.stop();
    if (exitCode != 0) {
      failForGood("Footfall ended with exit code " + exitCode + ".\n" + problemIn(err));
      System.exit(exitCode);
    }
  }

  private static Host copying(Host host, StringWriter out, StringWriter err) {
    return new Host(
        new PrintWriter(new TeeWriter(host.out(), out), true),
        new PrintWriter(new TeeWriter(host.err(), err), true),
        false,
        host.clock(),
        host.defaultRunner(),
        host.observer(),
        host.failureListener());
  }

  private static void save(String name, String text) {
    String directory = System.getProperty(RESULTS);
    try {
      if (directory != null) {
        Storage.write(new Path(directory, name), text.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Can't write to " + RESULTS + ", " + directory, e);
    }
  }

  private static String problemIn(StringWriter err) {
    return err.toString()
        .lines()
        .dropWhile(line -> !line.startsWith("footfall: "))
        .collect(Collectors.joining("\n"));
  }

  /** Spark reports a failure only in the last attempt, so that YARN makes all the others. */
  private static void failForGood(String diagnostics) {
    try (AMRMClient<?> yarn = AMRMClient.createAMRMClient()) {
      yarn.init(new YarnConfiguration(Storage.configuration()));
      yarn.start();
      yarn.unregisterApplicationMaster(FinalApplicationStatus.FAILED, diagnostics, null);
    } catch (IOException | YarnException e) {
      throw new IllegalStateException(diagnostics, e);
    }
  }
}
