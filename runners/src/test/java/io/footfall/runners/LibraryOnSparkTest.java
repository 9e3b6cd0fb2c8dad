package io.footfall.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.engine.ProgressDisplay;
import io.footfall.runners.engine.Runner;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.count.CountDistinct;
import io.footfall.transforms.io.ReadHiveTable;
import io.footfall.transforms.io.ReadJdbcTable;
import io.footfall.transforms.io.WarehouseAddress;
import io.footfall.transforms.io.WriteHiveTable;
import io.footfall.transforms.io.WriteJdbcTable;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Password;
import io.footfall.transforms.join.JoinLookup;
import io.footfall.transforms.time.Grain;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each of the library's transforms on rows on SparkRunner. */
class LibraryOnSparkTest {
  @Test
  void copiesJoinsCountsAndExportsAsTheDatabaseItselfCounts(@TempDir Path directory)
      throws IOException {
    TestDatabase server = SqlServer.shared().createDatabase();
    server.execute(
        "CREATE TABLE visits (id INT PRIMARY KEY, city_id INT, user_id VARCHAR(8), time DATETIME, store INT) SELECT seq AS id, seq % 7 AS city_id, CONCAT('u', seq * seq % 4001) AS user_id, TIMESTAMP '2019-07-25 00:00:00' + INTERVAL seq MINUTE AS time, seq % 2 AS store FROM seq_1_to_25000",
        "CREATE TABLE cities (city_id INT PRIMARY KEY) SELECT seq AS city_id, CONCAT('city ', seq % 3) AS city FROM seq_1_to_5");
    Path passwordFile = Files.writeString(directory.resolve("password"), server.password());
    Database database =
        new Database(
            "site", server.url(), server.user(), new Password.InFile("file:" + passwordFile), 2);
    WarehouseAddress warehouse = WarehouseAddress.embedded(directory.resolve("warehouse"));

    runOnSpark(pipeline ->
        pipeline
            .apply(ReadJdbcTable.from(database, "visits"))
            .apply(WriteHiveTable.to(warehouse, "site.visits").withPartitionKeys("store")));
    runOnSpark(pipeline ->
        pipeline
            .apply(ReadHiveTable.from(warehouse, "site.visits"))
            .apply(
                JoinLookup.of(pipeline.apply(ReadJdbcTable.from(database, "cities")))
                    .using("city_id")
                    .withRowsPerTask(10_000))
            .apply(
                CountDistinct.ofFields("user_id")
                    .withTimeField("time")
                    .withGrains(Grain.MONTH)
                    .withGroupingSets(List.of("city"))
                    .withRowCount()
                    .withRowsPerBucket(10_000))
            .apply(WriteJdbcTable.to(database, "visitors").withReplaceKey("period_start")));

    assertThat(
            server.query(
                "SELECT MONTH(period_start), city, distinct_user_id, row_count FROM visitors"))
        .hasSize(8)
        .containsExactlyInAnyOrderElementsOf(
            server.query(
                "SELECT MONTH(time), city, COUNT(DISTINCT user_id), COUNT(*) FROM visits LEFT JOIN cities USING (city_id) GROUP BY 1, 2"));
  }

  private static void runOnSpark(Consumer<Pipeline> stages) {
    Runner.SPARK
        .engine(List.of(), new ProgressDisplay(new PrintWriter(Writer.nullWriter()), false))
        .run("Library", 2, stages);
  }
}
