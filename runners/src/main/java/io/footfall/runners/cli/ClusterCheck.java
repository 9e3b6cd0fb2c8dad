package io.footfall.runners.cli;

import io.footfall.pipeline.session.Engine;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.settings.Settings;
import io.footfall.runners.engine.SparkContexts;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hive.Warehouse;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Password;
import io.footfall.transforms.jdbc.ProbeFromWorkers;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.VersionInfo;

/** What {@code check} adds when tasks run on other machines. */
final class ClusterCheck {
  private ClusterCheck() {}

  /** Tests the versions, and that the settings name nothing that only the driver has. */
  static void ofSetUp(RunContext context, Consumer<String> passed) throws IOException {
    String spark = SparkContexts.version();
    if (!spark.startsWith("4.")) {
      throw FootfallException.usage(
          "This is Spark %s. Submit with the spark-submit of Spark 4.3.", spark);
    }
    passed.accept(
        "Java %s, Spark %s, Hadoop %s, Hive client %s"
            .formatted(
                System.getProperty("java.version"),
                spark,
                VersionInfo.getVersion(),
                Warehouse.clientVersion()));
    passed.accept(
        "user %s, %s Kerberos"
            .formatted(
                UserGroupInformation.getCurrentUser().getUserName(),
                UserGroupInformation.isSecurityEnabled() ? "with" : "without"));
    for (Database database : context.settings().databases().values()) {
      if (!reachesWorkers(database.password())) {
        throw FootfallException.usage(
            "Database %s uses %s, which workers on other machines don't have. On a cluster, use a"
                + " passwordFile on Hadoop's file system, such as hdfs:///user/etl/%s.password.",
            database.name(), database.password(), database.name());
      }
    }
    if (context.settings().warehouse() instanceof Settings.Store.Embedded embedded) {
      throw FootfallException.usage(
          "The warehouse is in %s, which workers on other machines can't see. On a cluster, set"
              + " warehouse.metastore instead.",
          embedded.folder());
    }
  }

  private static boolean reachesWorkers(Password password) {
    return password instanceof Password.InFile file
        ? !Storage.isLocal(new Path(file.location()))
        : password instanceof Password.None;
  }

  /** Connects to each database from as many tasks as a run may use. */
  static void ofWorkers(RunContext context, Consumer<String> passed) {
    Engine engine = context.engine();
    for (Database database : context.settings().databases().values()) {
      int tasks = Math.min(engine.slots(), database.maxConnections());
      engine.run(
          "Connecting to " + database.name() + " from the workers",
          tasks,
          pipeline -> pipeline.apply(ProbeFromWorkers.of(database, tasks)));
      passed.accept("workers reach " + database);
    }
  }
}
