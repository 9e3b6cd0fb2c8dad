package io.footfall.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.MetaStoreUtils;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.shims.ShimLoader;
import org.apache.hadoop.hive.thrift.HadoopThriftAuthBridge;
import org.apache.hadoop.hive.thrift.HiveDelegationTokenManager;
import org.apache.thrift.TException;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** A metastore on loopback, in this JVM, that admits only Kerberos tickets and its own tokens. */
final class SecureMetastore implements AutoCloseable {
  private final AtomicInteger tokensIssued = new AtomicInteger();
  private final Map<String, String> clientSettings;
  private final TThreadPoolServer server;

  SecureMetastore(Path directory, Map<String, String> hadoop, String principal, Path keytab)
      throws IOException, TException {
    HiveConf conf = new HiveConf();
    hadoop.forEach(conf::set);
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:" + directory + ";create=true");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("hive.metastore.schema.verification", "false");
    HiveDelegationTokenManager tokens = new HiveDelegationTokenManager();
    // Hive starts its token manager only in a main method that listens on every interface.
    HMSHandler handler =
        new HMSHandler("secure", conf) {
          @Override
          public String get_delegation_token(String owner, String renewer) {
            try {
              tokensIssued.incrementAndGet();
              return tokens.getDelegationToken(owner, renewer, "127.0.0.1");
            } catch (IOException | InterruptedException e) {
              throw new IllegalStateException(e);
            }
          }
        };
    HadoopThriftAuthBridge.Server sasl =
        ShimLoader.getHadoopThriftAuthBridge().createServer(keytab.toString(), principal);
    tokens.startDelegationTokenSecretManager(
        conf, handler, HadoopThriftAuthBridge.Server.ServerMode.METASTORE);
    sasl.setSecretManager(tokens.getSecretManager());
    TServerSocket socket =
        new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(socket)
                .processor(sasl.wrapProcessor(new ThriftHiveMetastore.Processor<>(handler)))
                .transportFactory(
                    sasl.createTransportFactory(MetaStoreUtils.getMetaStoreSaslProperties(conf))));
    new Thread(server::serve, "metastore").start();
    clientSettings =
        Map.of(
            "hive.metastore.uris",
            "thrift://localhost:" + socket.getServerSocket().getLocalPort(),
            "hive.metastore.sasl.enabled",
            "true",
            "hive.metastore.kerberos.principal",
            principal);
  }

  Map<String, String> clientSettings() {
    return clientSettings;
  }

  int tokensIssued() {
    return tokensIssued.get();
  }

  @Override
  public void close() {
    server.stop();
  }
}
