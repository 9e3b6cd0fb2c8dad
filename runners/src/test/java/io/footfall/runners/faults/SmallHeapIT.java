package io.footfall.runners.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture;
import io.footfall.testdata.reference.ReferenceCounts;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Shape;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.transforms.hive.TableBrowser;
import io.footfall.transforms.hive.Warehouse;
import java.io.IOException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class SmallHeapIT {
  /** Spark refuses to start with much less. */
  private static final long HEAP = 512 << 20;

  private static final int ROWS = 400_000;
  private static final YearMonth JULY = YearMonth.of(2019, 7);

  /** A server of its own, whose gigabytes go when the test ends. */
  @AutoClose
  private final SqlServer server =
      SqlServer.mariaDb("--default-storage-engine=MyISAM", "--max-allowed-packet=1G");

  @AutoClose private final FootfallFixture fixture = new FootfallFixture(server);

  @Test
  @EnabledIfSystemProperty(named = "footfall.slow", matches = "true")
  void aDayOfThreeTimesTheHeapIsLoadedWithEveryRowOnce() throws IOException {
    LocalDate day = JULY.atDay(10);
    Traffic traffic = Traffic.of(5, day, day, ROWS).withTextRows(ROWS).withShape(Shape.LONG_TEXT);
    ChatTables.load(fixture.chat(), traffic);
    String bytes =
        "SELECT data_length FROM information_schema.tables WHERE table_name = '%s'"
            .formatted(ChatTables.textTable(JULY));
    assertThat(Long.parseLong(fixture.chat().query(bytes).get(0).get(0))).isGreaterThan(3 * HEAP);

    new Launcher(fixture).javaOptions("-Xmx" + HEAP).run("visits --date " + day).exits(0);

    assertThat(fixture.readResults().differencesFrom(ReferenceCounts.of(traffic))).isEmpty();
    try (Warehouse warehouse = Warehouse.snapshot(fixture.warehouse())) {
      long[] everyId = LongStream.rangeClosed(1, ROWS).toArray();
      assertThat(ids(warehouse, "itcast_ods.web_chat_ems")).isEqualTo(everyId);
      assertThat(ids(warehouse, "itcast_ods.web_chat_text_ems")).isEqualTo(everyId);
    }
    assertThat(fixture.runSuccessfully("partitions itcast_dwd.visit_consult_dwd").out())
        .hasLineCount(1)
        .endsWith("\t" + ROWS + "\n");
  }

  @Test
  void aTaskThatRunsOutOfMemoryEndsTheCommandWithAdvice() throws IOException {
    fixture.chat().execute("CREATE VIEW huge AS SELECT REPEAT('x', 400000000) AS text");
    String line =
        String.join(
            " ", fixture.buildSqoopArguments("import", "--table huge --target-dir out --json"));

    FootfallFixture.Result result = new Launcher(fixture).javaOptions("-Xmx" + HEAP).run(line);

    assertThat(result.exits(1, "FOOTFALL_OPTS=-Xmx").json().get("status").asText())
        .isEqualTo("fault");
  }

  private static long[] ids(Warehouse warehouse, String table) {
    List<Object> ids = new ArrayList<>();
    new TableBrowser(warehouse, table).forRows(Long.MAX_VALUE, row -> ids.add(row.get(0)));
    return ids.stream().mapToLong(id -> ((Number) id).longValue()).sorted().toArray();
  }
}
