package io.footfall.testdata.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.hive.LegacyWarehouse;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.Weblog;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
  @Test
  void directoryNotCreatedByTheDemoIsUnchanged(@TempDir Path directory) throws Exception {
    Path notes = Files.writeString(directory.resolve("notes.txt"), "mine");

    assertThat(Demo.run(Path.of("/bin/sh"), directory)).isEqualTo(2);
    assertThat(directory.toFile().listFiles()).containsExactly(notes.toFile());
  }

  @Test
  void headlinesAreTheMonthsTotals() {
    TestDatabase bi = SqlServer.shared().createDatabase();
    new LegacyWarehouse(Layout.QUARTERLY, Weblog.expected()).exportNarrow(bi);

    assertThat(new Headlines(bi, "2015-05").text())
        .contains(
            "1,862  visitors",
            "3,224  sessions",
            "1,753  addresses",
            "942  visitors consulted (50.6%)");
  }
}
