package io.footfall.transforms.metastore;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hive.hcatalog.common.HCatConstants;
import org.apache.hive.hcatalog.common.HCatUtil;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * HCatalog's metastore client. After a transient failure, a call is retried on a new connection.
 * The failed attempt may have taken effect, so every call must be idempotent.
 */
public final class Metastore implements AutoCloseable {
  /** Keys that may hold a secret, in addition to those that Hadoop redacts. */
  private static final Pattern SENSITIVE_KEY =
      Pattern.compile(
          "(?i)secret|passw|token|(access|account|private|encryption)[.-]?key|[._]sas[._]|^javax\\.jdo\\.");

  private final HiveConf configuration;
  private final Map<String, String> clientProperties;
  private final String name;
  private @Nullable IMetaStoreClient client;

  public interface Call<T> {
    T on(IMetaStoreClient client) throws TException;
  }

  public interface Change {
    void on(IMetaStoreClient client) throws TException;
  }

  /** The metastore that runs in this JVM on {@code derby}. */
  public static Metastore createEmbedded(Derby derby, String name) {
    Map<String, String> properties = derby.createHiveProperties();
    HiveConf configuration = new HiveConf();
    properties.forEach(configuration::set);
    return new Metastore(configuration, properties, name);
  }

  /** The Thrift metastore at {@code uris}, or else that of {@code hive-site.xml}. */
  public static Metastore createRemote(Optional<String> uris) {
    HiveConf configuration = new HiveConf(Storage.configuration(), HiveConf.class);
    uris.ifPresent(value -> configuration.setVar(ConfVars.METASTOREURIS, value));
    String address = configuration.getVar(ConfVars.METASTOREURIS);
    if (address.isEmpty()) {
      throw ErrorCode.INVALID_SETTING.toException(
          "No warehouse is set, and no hive-site.xml names a metastore. Set warehouse.dir or"
              + " warehouse.metastore, or point HIVE_CONF_DIR at your hive-site.xml.");
    }
    Map<String, String> properties = removeSecrets(Storage.getOverrides());
    properties.put(ConfVars.METASTOREURIS.varname, address);
    return new Metastore(configuration, properties, "metastore at " + address);
  }

  static Map<String, String> removeSecrets(Map<String, String> properties) {
    ConfigRedactor redactor = new ConfigRedactor(Storage.configuration());
    Map<String, String> retained = new HashMap<>(properties);
    retained
        .entrySet()
        .removeIf(entry ->
            SENSITIVE_KEY.matcher(entry.getKey()).find()
                || !redactor.redact(entry.getKey(), entry.getValue()).equals(entry.getValue()));
    return retained;
  }

  private Metastore(HiveConf configuration, Map<String, String> clientProperties, String name) {
    // A cached client would outlive its connection, and the run that closes it.
    configuration.setBoolean(HCatConstants.HCAT_HIVE_CLIENT_DISABLE_CACHE, true);
    // Hive's own retries have no back-off, and would multiply these.
    configuration.setIntVar(ConfVars.METASTORETHRIFTFAILURERETRIES, 0);
    configuration.setIntVar(ConfVars.METASTORETHRIFTCONNECTIONRETRIES, 1);
    configuration.setIntVar(ConfVars.HMSHANDLERATTEMPTS, 1);
    configuration.setVar(ConfVars.METASTORE_CLIENT_CONNECT_RETRY_DELAY, "0s");
    this.configuration = configuration;
    this.clientProperties = Map.copyOf(clientProperties);
    this.name = name;
  }

  /**
   * What another client needs in addition to the configuration files. It holds no secret, so it can
   * be displayed.
   */
  public Map<String, String> getClientProperties() {
    return clientProperties;
  }

  public void change(Change change) {
    call(client -> {
      change.on(client);
      return true;
    });
  }

  /** Returns empty if {@code call} throws {@link NoSuchObjectException}. */
  public <T> Optional<T> find(Call<T> call) {
    return call(client -> {
      try {
        return Optional.of(call.on(client));
      } catch (NoSuchObjectException e) {
        return Optional.empty();
      }
    });
  }

  public <T> T call(Call<T> call) {
    return call(Retries.LONG_BACKOFF, call);
  }

  public <T> T call(Retries retries, Call<T> call) {
    try {
      return retries.call(this::isTransient, () -> attempt(call));
    } catch (TException | IOException | RuntimeException e) {
      throw FootfallException.service(
          e, "The %s failed: %s. %s", name, reason(e), getRemediation(e));
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private <T> T attempt(Call<T> call) throws TException, IOException {
    try {
      if (client == null) {
        client = HCatUtil.getHiveMetastoreClient(configuration);
      }
      return call.on(client);
    } catch (TException e) {
      close();
      throw e;
    }
  }

  private boolean isRemote() {
    return !configuration.getVar(ConfVars.METASTOREURIS).isEmpty();
  }

  /** A server reports most failures, including a lost database connection, as MetaException. */
  private boolean isTransient(Throwable thrown) {
    return isRemote()
        && (FootfallException.find(thrown, TTransportException.class).isPresent()
            || FootfallException.find(thrown, MetaException.class)
                .filter(e -> !String.valueOf(e.getMessage()).contains("Permission denied"))
                .isPresent());
  }

  private static String reason(Exception e) {
    String reason = FootfallException.reason(e);
    return reason.replaceFirst("Could not connect to meta store using .*Exception: ", "");
  }

  private String getRemediation(Exception e) {
    if (FootfallException.reason(e).contains("Invalid method name")) {
      return "Footfall needs a metastore of Hive 2.1 to 4.0.0.";
    }
    if (isRemote()) {
      return "Check that it is up and that its address is right, then rerun.";
    }
    return FootfallException.reason(e).contains("Another instance of Derby")
        ? "Close the program that has it open, such as a Hive or Spark shell, then rerun."
        : "Check the free space and permissions of that disk, then run again.";
  }

  @Override
  public void close() {
    if (client != null) {
      client.close();
      client = null;
    }
  }
}
