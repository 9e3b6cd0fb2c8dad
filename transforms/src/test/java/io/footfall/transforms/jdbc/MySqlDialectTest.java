package io.footfall.transforms.jdbc;

import io.footfall.testdata.server.SqlServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class MySqlDialectTest extends DialectContract {
  private static SqlServer server;

  MySqlDialectTest() {
    super(server);
  }

  @BeforeAll
  static void startServer() {
    server = SqlServer.mySql();
  }

  @AfterAll
  static void stopServer() {
    if (server != null) {
      server.close();
    }
  }
}
