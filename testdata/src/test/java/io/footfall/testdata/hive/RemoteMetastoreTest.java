package io.footfall.testdata.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.testdata.hive.RemoteMetastore.Fault;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.thrift.transport.TTransportException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RemoteMetastoreTest {
  @Test
  void aLostReplyCommitsAndALostCallDoesNot(@TempDir Path warehouse) throws Exception {
    try (RemoteMetastore metastore = RemoteMetastore.start(warehouse)) {
      for (Fault fault : Fault.values()) {
        metastore.failNext("create_database", fault);
        HiveMetaStoreClient client =
            new HiveMetaStoreClient(HiveSettings.toConf(HiveSettings.remote(metastore.uri())));
        assertThatThrownBy(() -> client.createDatabase(new Database(fault.name(), "", null, null)))
            .isInstanceOf(TTransportException.class);
        client.close();
      }

      assertThat(metastore.clearFaults()).isZero();
      try (HiveSession hive = HiveSession.remote(metastore.uri())) {
        assertThat(hive.query("SHOW DATABASES"))
            .containsExactly(List.of("after_commit"), List.of("default"));
      }
    }
  }
}
