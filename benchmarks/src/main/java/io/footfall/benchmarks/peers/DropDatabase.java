package io.footfall.benchmarks.peers;

import java.nio.file.Path;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.thrift.TException;

/**
 * Removes a database from a warehouse's metastore, and leaves the files. It is a process of its own
 * because Derby keeps its lock until the JVM ends. Its arguments are the directory and the name.
 */
public final class DropDatabase {
  private DropDatabase() {}

  public static void main(String[] args) throws TException {
    HiveMetaStoreClient client = new HiveMetaStoreClient(Metastore.conf(Path.of(args[0])));
    client.dropDatabase(
        args[1], /* deleteData= */ false, /* ignoreUnknownDb= */ false, /* cascade= */ true);
    client.close();
  }
}
