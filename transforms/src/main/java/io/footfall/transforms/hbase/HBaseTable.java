package io.footfall.transforms.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;

/**
 * One column family of an HBase table. Any {@code hbase-site.xml} on the class path is honoured.
 *
 * <pre>{@code
 * new HBaseTable("zk1:2181,zk2:2181", "clicks", "info").check();
 * }</pre>
 *
 * @param quorum ZooKeeper's hosts, and after them HBase's node there if it is not {@code /hbase}
 */
public record HBaseTable(String quorum, String name, String family) implements Serializable {
  public HBaseTable {
    Arguments.checkNotBlank("quorum", quorum);
    Arguments.checkNotBlank("name", name);
    Arguments.checkNotBlank("family", family);
  }

  /** Fails within a minute unless the table and its family can be read. */
  public void check() {
    try (Connection connection = connectWithShortTimeouts();
        Admin admin = connection.getAdmin()) {
      TableName table = TableName.valueOf(name);
      if (!admin.tableExists(table) || admin.isTableDisabled(table)) {
        throw ErrorCode.TABLE_NOT_FOUND.toException(
            "HBase at %s has no table %s, or it is disabled. Restore it, or correct its name.",
            quorum, name);
      }
      // The table's descriptor is only for its administrators.
      try (Table rows = connection.getTable(table)) {
        var _ = rows.exists(new Get(new byte[1]).addFamily(family.getBytes(UTF_8)));
      }
    } catch (NoSuchColumnFamilyException e) {
      throw ErrorCode.COLUMN_NOT_FOUND.toException(
          "The %s has no column family %s. Correct the family's name.", this, family);
    } catch (IOException e) {
      throw toServiceFailure(e);
    }
  }

  /** Whether its regions have read replicas. */
  boolean hasReplicas() {
    try (Connection connection = connectWithShortTimeouts();
        RegionLocator regions = connection.getRegionLocator(TableName.valueOf(name))) {
      return regions.getAllRegionLocations().stream()
          .anyMatch(at -> at.getRegion().getReplicaId() != RegionInfo.DEFAULT_REPLICA_ID);
    } catch (IOException e) {
      throw toServiceFailure(e);
    }
  }

  private Connection connectWithShortTimeouts() throws IOException {
    Configuration shortTimeouts = configuration();
    shortTimeouts.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 3);
    shortTimeouts.setInt(HConstants.HBASE_CLIENT_OPERATION_TIMEOUT, 20_000);
    shortTimeouts.setInt(HConstants.HBASE_RPC_TIMEOUT_KEY, 10_000);
    shortTimeouts.setInt(HConstants.ZK_SESSION_TIMEOUT, 5_000);
    shortTimeouts.setInt("zookeeper.recovery.retry", 1);
    return ConnectionFactory.createConnection(shortTimeouts);
  }

  /** Runs a pipeline that reads this table, and translates HBase client failures. */
  public <T> T reading(Supplier<T> pipeline) {
    try {
      return pipeline.get();
    } catch (RuntimeException e) {
      boolean isFromHBase =
          FootfallException.find(e, IOException.class)
              .filter(cause -> cause.getClass().getName().contains(".hbase."))
              .isPresent();
      throw isFromHBase ? toServiceFailure(e) : e;
    }
  }

  private FootfallException toServiceFailure(Exception e) {
    return ErrorCode.SERVICE_UNREACHABLE.toException(
        e,
        "Can't reach HBase through ZooKeeper at %s: %s. Check that both are up and the quorum is right, then rerun.",
        quorum,
        FootfallException.reason(e));
  }

  Configuration configuration() {
    Configuration configuration = HBaseConfiguration.create(Storage.configuration());
    String[] hostsAndNode = quorum.split("(?=/)", 2);
    configuration.set(HConstants.ZOOKEEPER_QUORUM, hostsAndNode[0]);
    if (hostsAndNode.length == 2) {
      configuration.set(HConstants.ZOOKEEPER_ZNODE_PARENT, hostsAndNode[1]);
    }
    return configuration;
  }

  @Override
  public String toString() {
    return "HBase table " + name + " at " + quorum;
  }
}
