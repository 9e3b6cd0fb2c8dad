package io.footfall.transforms.read;

import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Password;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.testing.Databases;
import io.footfall.transforms.testing.EdgeCaseValues;
import io.footfall.transforms.testing.Pipelines;
import io.footfall.transforms.testing.Row;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(TestPipelineExtension.class)
class ReadTablesTest {
  private static final ZoneId ZONE = ZoneId.of("America/New_York");
  private static final Field ID = Field.bigint("id", "");

  private static SqlServer server;

  private final TestDatabase account = server.createDatabase();

  @BeforeAll
  static void startServerWithShortTimeoutAndOtherZone() {
    server = SqlServer.mariaDb("--net-write-timeout=1", "--default-time-zone=+03:00");
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void textArrivesByteForByteAndOtherColumnsAreIgnored(TestPipeline pipeline) {
    account.execute("CREATE TABLE t (added INT, `user` TEXT COLLATE utf8mb4_general_ci)");
    account.insert(
        "t",
        List.of("user"),
        EdgeCaseValues.texts().stream().map(Collections::singletonList).toList());

    PAssert.that(Row.withSources(readAll(pipeline, Field.string("user", ""))))
        .containsInAnyOrder(
            EdgeCaseValues.texts().stream().map(text -> Row.of("t", text)).toList());
    pipeline.run();
  }

  @Test
  void valuesThatTheDriverWouldConvertArriveAsStored(TestPipeline pipeline) {
    account.execute(
        "CREATE TABLE t (a TINYINT(1), b INT UNSIGNED, c INT(5) ZEROFILL, d BIGINT UNSIGNED, e TIME, f DATE, g CHAR(1) CHARACTER SET latin1)",
        "INSERT INTO t VALUES (2, 4294967295, 7, 18446744073709551615, '838:59:59', '1000-01-01', 'é'), (NULL, NULL, NULL, NULL, NULL, NULL, NULL)");
    Field[] fields =
        Stream.concat(
                Stream.of("a", "b", "c").map(name -> Field.bigint(name, "")),
                Stream.of("d", "e", "f", "g").map(name -> Field.string(name, "")))
            .toArray(Field[]::new);

    PAssert.that(Row.withSources(readAll(pipeline, fields)))
        .containsInAnyOrder(
            Row.of("t", 2, 4294967295L, 7, "18446744073709551615", "838:59:59", "1000-01-01", "é"),
            Row.of("t", null, null, null, null, null, null, null));
    pipeline.run();
  }

  @Test
  void onlyTimestampsAreConvertedToZone(TestPipeline pipeline) {
    account.execute(
        "SET sql_mode = '', time_zone = '+00:00'",
        "CREATE TABLE t (wall DATETIME(3), instant TIMESTAMP NULL)",
        "INSERT INTO t VALUES ('2019-03-10 02:30:00', '2019-03-10 07:30:00'), ('2019-07-01 23:59:59.500', '2019-01-01 02:00:00'), (0, 0)");
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
    try {
      assertThat(
              Row.in(
                  Pipelines.run(
                      readAll(pipeline, Field.string("wall", ""), Field.string("instant", "")))))
          .containsExactly(
              Row.of("2019-03-10 02:30:00.000", "2019-03-10 03:30:00"),
              Row.of("2019-07-01 23:59:59.500", "2018-12-31 21:00:00"),
              Row.of("0000-00-00 00:00:00.000", "0000-00-00 00:00:00"));
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void integerOverflowErrorNamesColumn(TestPipeline pipeline) {
    account.execute("CREATE TABLE t (id BIGINT UNSIGNED) SELECT 18446744073709551615 AS id");
    readAll(pipeline, ID);

    assertFails(VALUE_DOES_NOT_FIT, pipeline::run).contains("t.id", "18446744073709551615");
  }

  @Test
  void stalledReaderGetsAllRowsInBoundedBlocks(TestPipeline pipeline) throws IOException {
    account.execute(
        "CREATE VIEW t AS SELECT seq AS id, REPEAT('u', 150000) AS url FROM seq_1_to_500");
    try (StallingRelay relay = new StallingRelay(account.port(), Duration.ofMillis(2500))) {
      Database slow =
          Databases.of(
              new TestDatabase(relay.port(), account.name(), account.user(), account.password()));
      Range all = new Range("t", "", "t", List.of(ID, Field.string("url", "")), "TRUE");

      List<Batch> batches =
          Pipelines.run(pipeline.apply(ReadTables.inRanges(slow, List.of(all), ZONE)));

      assertThat(batches).hasSizeGreaterThan(1);
      assertThat(getIds(batches)).isEqualTo(LongStream.rangeClosed(1, 500).boxed().toList());
    }
  }

  @Test
  void rowsInsertedDuringTheReadAreNeverReadTwice(TestPipeline pipeline) {
    account.execute("CREATE TABLE t (id INT PRIMARY KEY) SELECT seq * 2 AS id FROM seq_1_to_100");
    Database database = Databases.of(account, 1);
    List<Range> ranges =
        database
            .call(session ->
                KeyRanges.plan(
                    session, List.of(SqlTable.find(session, "t").orElseThrow()), "id", 50))
            .stream()
            .map(range ->
                new Range(
                    "t", range, "t", List.of(ID), range + " AND (id <> 120 OR SLEEP(0.5) = 0)"))
            .toList();

    CompletableFuture<List<Batch>> read =
        CompletableFuture.supplyAsync(
            () -> Pipelines.run(pipeline.apply(ReadTables.inRanges(database, ranges, ZONE))));
    while (!read.isDone() && countSleepingQueries() == 0) {
      Thread.onSpinWait();
    }
    account.execute("INSERT INTO t SELECT seq * 2 + 1 FROM seq_1_to_150");

    assertThat(getIds(read.join()))
        .doesNotHaveDuplicates()
        .allMatch(id -> id <= 200)
        .containsAll(LongStream.rangeClosed(1, 100).mapToObj(n -> n * 2).toList());
  }

  @Test
  void concurrentQueriesRespectMaxConnections(TestPipeline pipeline) {
    account.execute("CREATE TABLE t (id INT PRIMARY KEY) SELECT seq AS id FROM seq_1_to_12");
    List<Range> ranges =
        IntStream.rangeClosed(1, 12)
            .mapToObj(id ->
                new Range("t", "" + id, "t", List.of(ID), "id = " + id + " AND SLEEP(0.1) = 0"))
            .toList();
    pipeline.getOptions().as(DirectOptions.class).setTargetParallelism(8);
    PCollection<Batch> batches =
        pipeline.apply(ReadTables.inRanges(Databases.of(account, 2), ranges, ZONE));

    CompletableFuture<List<Batch>> read =
        CompletableFuture.supplyAsync(() -> Pipelines.run(batches));
    int maxQueries = 0;
    while (!read.isDone()) {
      maxQueries = Math.max(maxQueries, countSleepingQueries());
    }

    assertThat(maxQueries).isBetween(1, 2);
    assertThat(read.join())
        .hasSize(12)
        .allSatisfy(batch ->
            assertThat(Row.in(batch.rows())).containsExactly(Row.of(Long.valueOf(batch.group()))));
  }

  @Test
  void noRangesGiveNoRows(TestPipeline pipeline) {
    PAssert.that(pipeline.apply(ReadTables.inRanges(Databases.of(account), List.of(), ZONE)))
        .empty();
    pipeline.run();
  }

  @Test
  void displayDataHasNoCredentials() {
    Database database =
        new Database(
            "shop", account.url() + "?password=secret", "etl", Password.Typed.of("secret"), 3);

    assertThat(DisplayData.from(ReadTables.inRanges(database, List.of(), ZONE)).toString())
        .contains("shop", "maxConnections=3")
        .doesNotContain("secret");
  }

  @Test
  void invalidArgumentsAreRejectedAtConstruction() {
    assertThatThrownBy(() -> ReadTables.inRanges(Databases.of(account, 0), List.of(), ZONE))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("maxConnections");
    assertThatThrownBy(() -> new Range("t", "", "t", List.of(), "TRUE"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("0 fields");
  }

  private int countSleepingQueries() {
    return account
        .query("SELECT id FROM information_schema.PROCESSLIST WHERE state = 'User sleep'")
        .size();
  }

  private PCollection<Batch> readAll(Pipeline pipeline, Field... fields) {
    return pipeline.apply(
        ReadTables.inRanges(
            Databases.of(account),
            List.of(new Range("t", "", "t", List.of(fields), "TRUE")),
            ZONE));
  }

  private static List<Long> getIds(List<Batch> batches) {
    return batches.stream()
        .flatMapToLong(batch -> Arrays.stream(batch.rows().numbers("id").values()))
        .sorted()
        .boxed()
        .toList();
  }
}
