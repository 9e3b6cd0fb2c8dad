package io.footfall.transforms.read;

import static io.footfall.transforms.failure.ErrorCode.SERVICE_UNREACHABLE;
import static io.footfall.transforms.testing.Failures.assertFails;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.testing.Databases;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class JdbcScanTest {
  private final TestDatabase account = SqlServer.shared().createDatabase();

  @Test
  void connectionLossDuringResultIsServiceFailure() {
    JdbcScan endless =
        JdbcScan.ofQuery(Databases.of(account), "SELECT seq FROM seq_1_to_100000000");

    assertFails(
            SERVICE_UNREACHABLE,
            () -> endless.read(ZoneOffset.UTC, (block, zeroDates) -> killReaderConnection()))
        .contains("database shop");
  }

  private void killReaderConnection() {
    account
        .query(
            "SELECT id FROM information_schema.processlist WHERE id <> CONNECTION_ID() AND command = 'Query'")
        .forEach(reader -> account.execute("KILL " + reader.get(0)));
  }
}
