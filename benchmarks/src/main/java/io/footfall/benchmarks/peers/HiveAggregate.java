package io.footfall.benchmarks.peers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.CommandNeedRetryException;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * The 40 statements in Hive itself, on local MapReduce. Its argument is the warehouse directory.
 */
public final class HiveAggregate {
  private HiveAggregate() {}

  public static void main(String[] args) throws CommandNeedRetryException {
    Path warehouse = Path.of(args[0]);
    HiveConf conf = Metastore.conf(warehouse);
    conf.set("mapreduce.framework.name", "local");
    conf.set("hive.exec.submit.local.task.via.child", "false");
    conf.set("hive.cbo.enable", "false");
    conf.set("hadoop.tmp.dir", warehouse.resolveSibling("scratch").toString());
    // By default Hive looks only once a second whether a job has ended.
    conf.set("hive.exec.counters.pull.interval", "20");
    SessionState.start(conf);
    Driver driver = new Driver(conf);
    for (String statement : statements(warehouse)) {
      CommandProcessorResponse response = driver.run(statement);
      if (response.getResponseCode() != 0) {
        throw new IllegalStateException(response + " in " + statement, response.getException());
      }
    }
    // Hive leaves non-daemon threads running.
    System.exit(0);
  }

  private static List<String> statements(Path warehouse) {
    List<String> statements = new ArrayList<>(List.of(Metastore.createResults(warehouse)));
    for (Summary summary : Summary.BOTH) {
      statements.add(summary.create(Metastore.RESULTS));
      for (String select : summary.selects(Metastore.DETAIL)) {
        statements.add(
            "INSERT INTO %s.%s PARTITION (%s) %s"
                .formatted(Metastore.RESULTS, summary.table(), Summary.PARTITIONS, select));
      }
    }
    return statements;
  }
}
