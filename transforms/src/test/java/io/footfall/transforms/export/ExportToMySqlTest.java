package io.footfall.transforms.export;

import io.footfall.testdata.server.SqlServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class ExportToMySqlTest extends ExportContract {
  private static SqlServer mySql;

  ExportToMySqlTest() {
    super(mySql);
  }

  @BeforeAll
  static void startNonStrictServer() {
    mySql = SqlServer.mySql("--sql-mode=");
  }

  @AfterAll
  static void stopServer() {
    if (mySql != null) {
      mySql.close();
    }
  }
}
