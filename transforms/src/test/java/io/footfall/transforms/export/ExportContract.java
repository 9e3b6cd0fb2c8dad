package io.footfall.transforms.export;

import static io.footfall.transforms.failure.ErrorCode.ACCESS_DENIED;
import static io.footfall.transforms.failure.ErrorCode.COLUMN_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.INVALID_DATA;
import static io.footfall.transforms.failure.ErrorCode.LOCK_HELD;
import static io.footfall.transforms.failure.ErrorCode.ROW_COUNT_MISMATCH;
import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static io.footfall.transforms.failure.FootfallException.Kind.REFUSED;
import static io.footfall.transforms.failure.FootfallException.Kind.SERVICE;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.testing.Failures.assertFails;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.testing.Databases;
import io.footfall.transforms.testing.EdgeCaseValues;
import io.footfall.transforms.testing.Pipelines;
import io.footfall.transforms.testing.Row;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guarantees of an export, on any server. */
abstract class ExportContract {
  private static final List<Field> FIELDS =
      List.of(
          Field.string("day", "Day"),
          Field.string("area", "Area"),
          Field.integer("total", "Visitors"));
  private static final ResultTable TABLE = defineTable("counts");
  private static final CommitGuard NO_OP_GUARD = (_, _) -> {};
  private static final Row OLD = Row.of("07-01", "old", 1);
  private static final Row NEW = Row.of("07-01", "new", 2);

  private final SqlServer server;
  private final TestDatabase account;
  private final Database database;

  ExportContract(SqlServer server) {
    this.server = server;
    this.account = server.createDatabase();
    this.database = Databases.of(account);
  }

  @Test
  void newTableStoresAndDistinguishesAnyText() {
    List<Row> rows =
        EdgeCaseValues.texts().stream()
            .map(text -> Row.of("07-01", text, Integer.MAX_VALUE))
            .toList();

    export(database, rows);

    assertThat(readRows("counts")).containsExactlyInAnyOrderElementsOf(rows);
    assertThat(account.query("SELECT 1 FROM counts WHERE area = 'abc'")).hasSize(1);
    assertThat(
            account.query(
                "SELECT table_name, period, digest, row_count, complete FROM footfall_loads"))
        .containsExactly(List.of("counts", "07-01", "digest", "" + rows.size(), "1"));
    assertThat(account.query("SHOW TABLES"))
        .containsExactly(List.of("counts"), List.of("footfall_loads"));
  }

  @Test
  void onlyExportedPeriodsAreReplacedEvenIfEmpty() {
    Row other = Row.of("07-02", "other", 3);
    export(database, List.of(OLD));
    export(database, List.of(other));

    export(database, List.of(NEW));
    assertThat(readRows("counts")).containsExactlyInAnyOrder(NEW, other);

    try (Export export = new Export(database, "run")) {
      export.stage(new Replace(TABLE, List.of(createReplacement("07-01", 0))));
      export.check();
      export.publish(NO_OP_GUARD);
    }
    assertThat(readRows("counts")).containsExactly(other);
  }

  @Test
  void retriedBatchAddsNoRowsAndEqualRowsAreKept() {
    Batch batch = new Batch("dws", "0", Row.block(FIELDS, Collections.nCopies(12_001, NEW)));
    try (Export export = new Export(database, "run")) {
      Pipeline pipeline = Pipeline.create();
      // A retry follows the attempt that failed.
      pipeline.getOptions().as(DirectOptions.class).setTargetParallelism(1);
      Pipelines.batches(
              pipeline, List.of(batch, batch, new Batch("dws", "1", Row.block(FIELDS, NEW))))
          .apply(export.stage(new Replace(TABLE, List.of(createReplacement("07-01", 12_002)))));
      pipeline.run().waitUntilFinish();
      export.check();
      export.publish(NO_OP_GUARD);
      export.publish(NO_OP_GUARD);
    }

    assertThat(account.query("SELECT COUNT(*) FROM counts")).containsExactly(List.of("12002"));
  }

  @Test
  void batchesWithAnyDistinctKeysAreAllStaged() {
    Block rows = Row.block(FIELDS, NEW, NEW);
    List<Batch> batches =
        Stream.of("", "1", "01", "-1", "2019-07", "99999999999", "2019-07")
            .map(key -> new Batch("dws", key, rows))
            .toList();
    try (Export export = new Export(database, "run")) {
      Pipeline pipeline = Pipeline.create();
      pipeline.getOptions().as(DirectOptions.class).setTargetParallelism(1);
      Pipelines.batches(pipeline, batches)
          .apply(export.stage(new Replace(TABLE, List.of(createReplacement("07-01", 12)))));
      pipeline.run().waitUntilFinish();
      export.check();
      export.publish(NO_OP_GUARD);
    }

    assertThat(readRows("counts")).hasSize(12).containsOnly(NEW);
  }

  @Test
  void runningTotalContinuesFromStoredTotalPerKey() {
    account.execute(
        "CREATE TABLE dates (id INT PRIMARY KEY, grain CHAR(5), ends DATE)",
        "INSERT INTO dates VALUES (1, 'day', '2019-07-29'), (2, 'day', '2019-07-30'), (3, 'day', '2019-07-31'), (4, 'month', '2019-07-31')",
        "CREATE TABLE facts (shop INT, date_id INT, added INT, total INT)",
        "INSERT INTO facts VALUES (1, 1, 5, 100), (1, 2, 2, 0), (1, 3, 3, 0), (1, 4, 10, 0), (2, 2, NULL, 9), (2, 3, 7, 0)");
    Field dateKey = Field.integer("date_id", "");
    Field added = Field.integer("added", "");
    Field total = Field.integer("total", "");
    FactTable facts =
        new FactTable(
            "facts",
            "",
            List.of(Field.integer("shop", ""), dateKey),
            List.of(added, total),
            Field.date("created", ""));
    Dimension dates = new Dimension("dates", "", List.of(), List.of());
    RunningTotal runningTotal =
        new RunningTotal(
            facts, added, total, dateKey, dates, column("grain").eq("day"), column("ends"));

    database.call(session -> session.execute(runningTotal.updateFrom(LocalDate.of(2019, 7, 30))));

    assertThat(
            account.query("SELECT total FROM facts ORDER BY shop, date_id").stream()
                .map(List::getFirst))
        .containsExactly("100", "102", "105", "105", "0", "7");
  }

  @Test
  void missingStagedRowsFailExport() {
    export(database, List.of(OLD));
    try (Export export = new Export(database, "run")) {
      export.stage(new Replace(TABLE, List.of(createReplacement("07-01", 5))));

      assertFails(ROW_COUNT_MISMATCH, export::check).contains("0 rows", "has 5");
      assertFails(SERVICE, () -> export.publish(NO_OP_GUARD));
    }
    assertThat(readRows("counts")).containsExactly(OLD);
  }

  @Test
  void uncommittedChangesAreInvisibleAndRolledBack() {
    account.execute(
        "CREATE TABLE counts (day CHAR(5), area TEXT, total INT)",
        "INSERT INTO counts VALUES ('07-01', 'old', 1)",
        "CREATE TABLE more SELECT * FROM counts");
    try (Export export = new Export(database, "run")) {
      stage(export, TABLE, List.of(NEW));
      stage(export, defineTable("more"), List.of(NEW));

      assertFails(
          LOCK_HELD,
          () ->
              export.publish((step, _) -> {
                assertThat(List.of(readRows("counts"), readRows("more")))
                    .containsOnly(List.of(OLD));
                if (step == CommitStep.COMMIT_EXPORT) {
                  throw FootfallException.locked("Another run took over");
                }
              }));
    }
    assertThat(List.of(readRows("counts"), readRows("more"))).containsOnly(List.of(OLD));
    assertThat(Loads.digests(database, "counts")).isEmpty();
  }

  @Test
  void theStagingTableOfAKilledRunIsDropped() {
    new Export(database, "killed")
        .stage(new Replace(TABLE, List.of(createReplacement("07-01", 1))));

    export(database, List.of(NEW));

    assertThat(account.query("SHOW TABLES")).hasSize(2);
  }

  @Test
  void aDroppedTableHasNoLoads() {
    export(database, List.of(OLD));
    account.execute("DROP TABLE counts");
    assertThat(Loads.digests(database, "counts")).isEmpty();

    export(database, List.of(Row.of("07-02", "other", 3)));

    assertThat(Loads.digests(database, "counts")).containsOnlyKeys("07-02");
  }

  @Test
  void existingTableIsWrittenByNameAndKeepsOtherColumns() {
    account.execute(
        "CREATE TABLE counts (id SERIAL, TOTAL BIGINT, note CHAR(4) NOT NULL DEFAULT 'mine', Area VARCHAR(32) CHARACTER SET latin1, day CHAR(5), twice INT AS (total * 2))");

    export(database, List.of(NEW));

    assertThat(account.query("SELECT day, area, note, twice FROM counts"))
        .containsExactly(List.of("07-01", "new", "mine", "4"));
  }

  static Stream<Arguments> narrowColumns() {
    return Stream.of(
        arguments("area VARCHAR(32), total INT", "u".repeat(33), 1),
        arguments("area VARCHAR(3), total INT", "abc ", 1),
        arguments("area CHAR(9), total INT", "abc ", 1),
        arguments("area TINYTEXT, total INT", "京".repeat(86), 1),
        arguments("area VARCHAR(32) CHARACTER SET utf8mb3, total INT", "北京😀", 1),
        arguments("area TEXT CHARACTER SET latin1, total INT", "北京", 1),
        arguments("area VARCHAR(32) NOT NULL, total INT", null, 1),
        arguments("area INT, total INT", "north", 1),
        arguments("area ENUM('old', 'abc'), total INT", "ABC", 1),
        arguments("area BINARY(3), total INT", "a", 1),
        arguments("area VARCHAR(32), total INT, KEY (day, area)", "u".repeat(33), 1),
        arguments(
            "area CHAR(9), total INT, PRIMARY KEY (day(2), area), UNIQUE (area)",
            "u".repeat(999),
            1),
        arguments("area TEXT, total SMALLINT", "abc", 32_768),
        arguments("area TEXT, total TINYINT UNSIGNED", "abc", 256),
        arguments("area TEXT, total DECIMAL(5, 2)", "abc", 1000),
        arguments("area TEXT, total FLOAT", "abc", 16_777_217),
        arguments("area VARCHAR(2), total VARCHAR(2)", "abc", 100));
  }

  @ParameterizedTest
  @MethodSource("narrowColumns")
  void oversizedValueFailsAndSuggestedStatementFixesTable(String columns, String area, int total) {
    account.execute(
        "CREATE TABLE counts (day CHAR(5), " + columns + ")",
        "INSERT INTO counts VALUES ('07-01', 1, 1)");
    List<Row> before = readRows("counts");
    Row row = Row.of("07-01", area, total);
    try (Export export = new Export(database, "run")) {
      stage(export, TABLE, List.of(row));

      String message = assertFails(VALUE_DOES_NOT_FIT, export::check).actual();
      assertThat(readRows("counts")).isEqualTo(before);

      account.execute(extractStatement(message));
      export.check();
      export.publish(NO_OP_GUARD);
    }
    assertThat(readRows("counts")).containsExactly(row);
  }

  @Test
  void valuesAtTheLimitsOfNarrowColumnsFit() {
    account.execute(
        "CREATE TABLE counts (day ENUM('07-01', 'it''s'), area VARCHAR(2) CHARACTER SET utf8mb3, total DECIMAL(3))");
    Row row = Row.of("07-01", "北京", 999);

    export(database, List.of(row));

    assertThat(readRows("counts")).containsExactly(row);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(day CHAR(5), area TEXT, total INT) ENGINE = MyISAM",
        "(day CHAR(5), area TEXT, total INT, owner INT NOT NULL)"
      })
  void unsafeTableIsRejectedWithRemediation(String definition) {
    account.execute("CREATE TABLE counts " + definition);

    account.execute(
        extractStatement(assertFails(REFUSED, () -> Export.checkTarget(database, TABLE)).actual()));

    assertThat(Export.checkTarget(database, TABLE)).isTrue();
  }

  @Test
  void missingColumnErrorNamesIt() {
    account.execute("CREATE TABLE counts (day CHAR(5), total INT)");

    assertFails(COLUMN_NOT_FOUND, () -> Export.checkTarget(database, TABLE))
        .contains("counts", "column area");
  }

  @Test
  void sixPrivilegesSufficeAndEachIsCheckedFirst() {
    List<String> privileges = List.of("SELECT", "INSERT", "UPDATE", "DELETE", "CREATE", "DROP");
    for (String missingPrivilege : privileges) {
      TestDatabase user =
          server.createUser(
              account,
              privileges.stream()
                  .filter(privilege -> !privilege.equals(missingPrivilege))
                  .collect(joining(", ")));

      assertFails(ACCESS_DENIED, () -> Export.checkTarget(Databases.of(user), TABLE))
          .contains(user.user(), missingPrivilege);
    }
    assertThat(account.query("SHOW TABLES")).isEmpty();

    export(Databases.of(server.createUser(account, String.join(", ", privileges))), List.of(NEW));

    assertThat(readRows("counts")).containsExactly(NEW);
  }

  @Test
  void rowOutsideItsPeriodIsRejected() {
    assertFails(INVALID_DATA, () -> export(database, List.of(NEW, Row.of("07-02", "stray", 1))))
        .contains("07-02");
  }

  private static ResultTable defineTable(String name) {
    return new ResultTable(
        name, "Visitors by area", FIELDS, Set.of("day"), List.of("day"), List.of("day"));
  }

  private static Replacement createReplacement(String day, long rows) {
    return new Replacement(
        List.of(day), Map.of("day", Set.of(day)), new Loads.Load(day, "digest", rows, true));
  }

  /** Replaces the day of the first row. */
  private static void export(Database target, List<Row> rows) {
    Export.checkTarget(target, TABLE);
    try (Export export = new Export(target, "run")) {
      stage(export, TABLE, rows);
      export.check();
      export.publish(NO_OP_GUARD);
    }
  }

  private static void stage(Export export, ResultTable table, List<Row> rows) {
    Pipeline pipeline = Pipeline.create();
    Pipelines.batches(pipeline, List.of(new Batch("dws", "0", Row.block(FIELDS, rows))))
        .apply(
            export.stage(
                new Replace(
                    table, List.of(createReplacement((String) rows.get(0).get(0), rows.size())))));
    pipeline.run().waitUntilFinish();
  }

  private static String extractStatement(String message) {
    return message.substring(message.indexOf("ALTER TABLE"));
  }

  private List<Row> readRows(String table) {
    return account.query("SELECT day, area, CAST(total AS SIGNED) FROM " + table).stream()
        .map(row -> Row.of(row.get(0), row.get(1), Long.valueOf(row.get(2))))
        .toList();
  }
}
