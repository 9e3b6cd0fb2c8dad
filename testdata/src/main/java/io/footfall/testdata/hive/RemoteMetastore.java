package io.footfall.testdata.hive;

import java.nio.file.Path;
import java.util.Objects;

/**
 * A Thrift metastore on a free loopback port, whose calls can be made to fail.
 *
 * <pre>{@code
 * try (RemoteMetastore metastore = RemoteMetastore.start(warehouse)) {
 *   metastore.failNext("add_partitions", Fault.AFTER_COMMIT);
 *   ...
 * }
 * }</pre>
 */
public final class RemoteMetastore implements AutoCloseable {
  /** When the connection is dropped. */
  public enum Fault {
    /** The call never runs. */
    BEFORE_CALL,
    /** The call runs to its end, and only the reply is lost. */
    AFTER_COMMIT
  }

  private final ChildJvm child;
  private final String uri;

  private RemoteMetastore(ChildJvm child) {
    this.child = child;
    uri = requestValue(MetastoreServer.URI);
  }

  /** Serves a directory that is laid out as an embedded warehouse, and can be one afterwards. */
  public static RemoteMetastore start(Path warehouse) {
    return new RemoteMetastore(
        new ChildJvm(MetastoreServer.class, HiveSettings.embedded(warehouse)));
  }

  /** Keeps the metadata in a local directory, and the tables elsewhere, such as on HDFS. */
  public static RemoteMetastore start(Path metastoreDirectory, String warehouseUri) {
    return new RemoteMetastore(
        new ChildJvm(
            MetastoreServer.class, HiveSettings.embedded(metastoreDirectory, warehouseUri)));
  }

  public String uri() {
    return uri;
  }

  /**
   * Fails one more call whose Thrift name starts with {@code method}, so {@code add_partitions}
   * covers {@code add_partitions_req}. To outlast a client that retries, call this several times.
   */
  public void failNext(String method, Fault fault) {
    child.ask(MetastoreServer.FAIL, method, fault.name());
  }

  /** Removes the faults that no call has triggered, and returns their count. */
  public int clearFaults() {
    return Integer.parseInt(requestValue(MetastoreServer.CLEAR));
  }

  @Override
  public void close() {
    child.close();
  }

  private String requestValue(String request) {
    return Objects.requireNonNull(child.ask(request).get(0).get(0));
  }
}
