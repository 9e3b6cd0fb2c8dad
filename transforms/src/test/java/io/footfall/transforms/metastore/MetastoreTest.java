package io.footfall.transforms.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class MetastoreTest {
  @Test
  void clientPropertiesOmitSecrets() {
    Map<String, String> overrides =
        Map.of(
            "fs.defaultFS", "hdfs://cluster",
            "hive.metastore.kerberos.principal", "hive/_HOST@EXAMPLE.COM",
            "javax.jdo.option.ConnectionPassword", "x",
            "javax.jdo.option.ConnectionURL", "x",
            "fs.s3a.secret.key", "x",
            "fs.s3a.access.key", "x",
            "fs.azure.account.key.store", "x",
            "ssl.keystore.pass", "x",
            "hive.metastore.token.signature", "x");

    assertThat(Metastore.removeSecrets(overrides))
        .containsOnlyKeys("fs.defaultFS", "hive.metastore.kerberos.principal");
  }
}
