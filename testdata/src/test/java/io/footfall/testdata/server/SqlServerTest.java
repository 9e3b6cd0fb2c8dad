package io.footfall.testdata.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.testdata.reference.AcceptedVisits;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SqlServerTest {
  @Test
  void theBundledMariaDbServes() {
    try (SqlServer server = new SqlServer(BundledMariaDb.unpack(), Optional.empty())) {
      assertServes(server);
    }
  }

  @Test
  void mySqlServes() {

    try (SqlServer server = SqlServer.mySql()) {
      assertServes(server);
    }
  }

  @Test
  void keptDataSurvivesAKillARestartAndReopening(@TempDir Path data) {
    try (SqlServer server = SqlServer.mariaDbIn(data)) {
      assertServes(server);
      TestDatabase database = server.createDatabase("kept");
      database.execute("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");
      server.kill();
      assertThatThrownBy(database::connect).hasMessageContaining("Communications link failure");
      server.start();
      server.restart();
      database.execute("INSERT INTO t VALUES (2)");
    }
    try (SqlServer server = SqlServer.mariaDbIn(data)) {
      assertThat(server.createDatabase("kept").query("SELECT sum(n) FROM t"))
          .containsExactly(List.of("3"));
    }
  }

  private static void assertServes(SqlServer server) {
    TestDatabase database = server.createDatabase();
    Traffic traffic = Traffic.of(1, LocalDate.of(2019, 6, 30), LocalDate.of(2019, 7, 1), 100);
    ChatTables.load(database, traffic);
    ChatTables.insert(
        database, YearMonth.of(2019, 7), List.of(Visit.at(999, "0000-00-00 00:00:00")));
    assertThat(AcceptedVisits.read(database)).hasSize(100);

    TestDatabase wrongPassword =
        new TestDatabase(server.port(), database.name(), database.user(), "wrong");
    assertThatThrownBy(wrongPassword::connect).hasMessageContaining("Access denied");
    TestDatabase reader = server.createUser(database, "SELECT");
    assertThat(reader.query("SHOW TABLES")).hasSize(4);
    assertThatThrownBy(() -> reader.execute("CREATE TABLE t (n INT)"))
        .hasMessageContaining("denied");
  }
}
