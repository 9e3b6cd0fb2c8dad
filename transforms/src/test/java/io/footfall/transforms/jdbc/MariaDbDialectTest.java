package io.footfall.transforms.jdbc;

import io.footfall.testdata.server.SqlServer;

class MariaDbDialectTest extends DialectContract {
  MariaDbDialectTest() {
    super(SqlServer.shared());
  }
}
