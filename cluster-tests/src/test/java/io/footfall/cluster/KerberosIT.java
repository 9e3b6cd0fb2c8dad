package io.footfall.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.cluster.Databases;
import io.footfall.testdata.cluster.Gateway;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** HDFS, YARN and the metastore all demand Kerberos, and the user has a ticket but no keytab. */
class KerberosIT {
  private static final String SERVICE = "hadoop/localhost@EXAMPLE.COM";

  @TempDir Path directory;

  @Test
  void clusterModeRunsOnDelegationTokensAndClientModeOnTheTicket() throws Exception {
    Gateway gateway = new Gateway(directory);
    Databases databases = Databases.create();
    LocalDate day = LocalDate.of(2019, 7, 1);
    ChatTables.insert(databases.chat(), Traffic.of(1, day, day, 100).toList());
    Files.writeString(directory.resolve("footfall.yaml"), databases.settings("hdfs:///user/etl"));
    MiniKdc kdc =
        new MiniKdc(MiniKdc.createConf(), Files.createDirectory(directory.resolve("kdc")).toFile());
    kdc.start();
    Path keytab = directory.resolve("services.keytab");
    kdc.createPrincipal(keytab.toFile(), "hadoop/localhost", "HTTP/localhost");
    logIn(kdc, gateway);
    Map<String, String> secure = secure(keytab);

    try (MiniDFSCluster hdfs = Hadoop.hdfs(directory, secure);
        var _ = Hadoop.yarn(hdfs, gateway.configuration(), secure)) {
      makeHome(hdfs.getFileSystem(), databases);
      secure.put("hive.metastore.warehouse.dir", hdfs.getURI() + "/user/etl");
      try (SecureMetastore metastore =
          new SecureMetastore(directory.resolve("metastore"), secure, SERVICE, keytab)) {
        Hadoop.write(gateway.configuration().resolve("hive-site.xml"), metastore.clientSettings());

        gateway
            .submitToYarn("--files footfall.yaml --num-executors 1", "visits --all")
            .waitForExit()
            .exits(0, "Done in");

        assertThat(metastore.tokensIssued()).isPositive();
        assertThat(databases.findCountDifferences()).isEmpty();
        gateway
            .submit("--master yarn --num-executors 1", "check")
            .waitForExit()
            .exits(0, "user etl@EXAMPLE.COM, with Kerberos", "workers reach database bi");
      }
    } finally {
      kdc.stop();
    }
  }

  /** Obtains a ticket like {@code kinit}, and configures every JVM for this realm. */
  private void logIn(MiniKdc kdc, Gateway gateway) throws Exception {
    kdc.createPrincipal("etl", "password");
    KrbClient client = new KrbClient(kdc.getKrb5conf().getParentFile());
    client.setKdcHost("localhost");
    client.setKdcTcpPort(kdc.getPort());
    client.setAllowUdp(false);
    client.init();
    Path tickets = directory.resolve("tickets");
    client.storeTicket(client.requestTgt("etl@EXAMPLE.COM", "password"), tickets.toFile());
    String realm = "-Djava.security.krb5.conf=" + kdc.getKrb5conf();
    Files.write(
        gateway.configuration().resolve("spark-env.sh"),
        List.of("KRB5CCNAME=" + tickets, "JAVA_TOOL_OPTIONS=" + realm));
    gateway.set("spark.yarn.appMasterEnv.JAVA_TOOL_OPTIONS", realm);
    gateway.set("spark.executorEnv.JAVA_TOOL_OPTIONS", realm);
  }

  /** Logs this JVM in as the servers, and returns their settings. */
  private static Map<String, String> secure(Path keytab) throws IOException {
    Map<String, String> settings = new HashMap<>();
    settings.put("hadoop.security.authentication", "kerberos");
    settings.put("hadoop.proxyuser.hadoop.hosts", "*");
    settings.put("hadoop.proxyuser.hadoop.users", "*");
    for (String server : List.of("dfs.namenode", "dfs.datanode")) {
      settings.put(server + ".kerberos.principal", SERVICE);
      settings.put(server + ".keytab.file", keytab.toString());
    }
    for (String server : List.of("yarn.resourcemanager", "yarn.nodemanager")) {
      settings.put(server + ".principal", SERVICE);
      settings.put(server + ".keytab", keytab.toString());
    }
    settings.put("dfs.web.authentication.kerberos.principal", "HTTP/localhost@EXAMPLE.COM");
    settings.put("dfs.web.authentication.kerberos.keytab", keytab.toString());
    settings.put("dfs.block.access.token.enable", "true");
    settings.put("ignore.secure.ports.for.testing", "true");
    Configuration own = new Configuration();
    settings.forEach(own::set);
    UserGroupInformation.setConfiguration(own);
    UserGroupInformation.loginUserFromKeytab(SERVICE, keytab.toString());
    return settings;
  }

  private static void makeHome(FileSystem files, Databases databases) throws IOException {
    var home = new org.apache.hadoop.fs.Path("/user/etl");
    for (var account : Map.of("chat", databases.chat(), "bi", databases.bi()).entrySet()) {
      try (OutputStream out = files.create(home.suffix("/" + account.getKey() + ".password"))) {
        out.write(account.getValue().password().getBytes(UTF_8));
      }
    }
    files.setOwner(home, "etl", null);
  }
}
