package io.footfall.benchmarks.peers;

import java.nio.file.Path;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.thrift.TException;

/** Baseline command: only opens the metastore. Its argument is the warehouse directory. */
public final class OpenMetastore {
  private OpenMetastore() {}

  public static void main(String[] args) throws TException {
    HiveMetaStoreClient client = new HiveMetaStoreClient(Metastore.conf(Path.of(args[0])));
    System.out.println(client.getAllDatabases());
    client.close();
  }
}
