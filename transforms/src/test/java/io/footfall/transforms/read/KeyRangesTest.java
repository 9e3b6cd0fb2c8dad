package io.footfall.transforms.read;

import static io.footfall.transforms.failure.ErrorCode.COLUMN_NOT_FOUND;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.testing.Databases;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyRangesTest {
  private final TestDatabase account = SqlServer.shared().createDatabase();
  private final Database database = Databases.of(account);

  @Test
  void denseIdsAreSplitEvenly() {
    account.execute(
        "CREATE TABLE t (id INT PRIMARY KEY) SELECT CAST(seq AS SIGNED) - 500 AS id FROM seq_1_to_1000");

    assertThat(countRowsPerRange("t", plan(250, "t"))).containsExactly(250, 250, 250, 250);
  }

  @Test
  void outlierIdKeepsRangesFewAndBounded() {
    account.execute(
        "CREATE TABLE t (id INT PRIMARY KEY) SELECT seq AS id FROM seq_1_to_1000",
        "INSERT INTO t VALUES (2000000000)");

    assertThat(countRowsPerRange("t", plan(250, "t"))).containsExactly(250, 250, 250, 250, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          INT                                    | (NULL), (NULL), (0), (1), (1), (1), (2), (9)
          INT                                    | (NULL), (NULL)
          BIGINT UNIQUE                          | (-9223372036854775808), (0), (1), (9223372036854775807)
          BIGINT UNSIGNED PRIMARY KEY            | (18446744073709551613), (18446744073709551614), (18446744073709551615)
          VARCHAR(9) COLLATE utf8mb4_general_ci  | ('a'), ('A'), ('a '), ('B'), ('b'), ('Z'), ('_'), (''), (NULL), ('it''s'), ('é'), ('北京')
          VARCHAR(9) CHARACTER SET latin1        | ('a'), ('A'), ('é'), ('Ö'), ('z'), ('10'), ('9')
          DATETIME(3)                            | ('2019-03-10 02:30:00.5'), ('2019-03-10 02:30:00'), ('2019-01-01'), ('2020-01-01')
          """)
  void everyRowIsInExactlyOneRange(String type, String values) {
    account.execute(
        "CREATE TABLE t (id " + type + ", n SERIAL)", "INSERT INTO t (id) VALUES " + values);

    assertThat(
            plan(2, "t").stream()
                .flatMap(range -> account.query("SELECT n FROM t WHERE " + range).stream())
                .toList())
        .containsExactlyInAnyOrderElementsOf(account.query("SELECT n FROM t"));
  }

  @Test
  void twoTablesShareRangesThatAreBoundedInBoth() {
    account.execute(
        "CREATE TABLE a (id INT PRIMARY KEY) SELECT seq * 1000 AS id FROM seq_1_to_100",
        "CREATE TABLE b (id INT PRIMARY KEY) SELECT seq + 99950 AS id FROM seq_1_to_100");

    List<String> ranges = plan(30, "a", "b");

    for (String table : List.of("a", "b")) {
      assertThat(countRowsPerRange(table, ranges)).allMatch(size -> size <= 30);
      assertThat(countRowsPerRange(table, ranges).stream().mapToInt(size -> size).sum())
          .isEqualTo(100);
    }
  }

  @Test
  void anEmptyTableHasNoRanges() {
    account.execute("CREATE TABLE t (id INT PRIMARY KEY)");

    assertThat(plan(10, "t")).isEmpty();
  }

  @Test
  void wideRowsReduceRangeSize() {
    account.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, url TEXT) SELECT seq AS id, REPEAT('u', 60000) AS url FROM seq_1_to_5");

    long rows =
        database.call(session ->
            KeyRanges.rowsThatFit(
                session, List.of(SqlTable.find(session, "t").orElseThrow()), "id"));

    assertThat(rows * 60_000).isBetween(1L << 20, 64L << 20);
  }

  @Test
  void missingKeyColumnErrorNamesIt() {
    account.execute("CREATE TABLE chats (other INT)");

    assertFails(COLUMN_NOT_FOUND, () -> plan(10, "chats")).contains("chats", "column id");
  }

  private List<String> plan(long rows, String... names) {
    return database.call(session -> {
      List<SqlTable> tables = new ArrayList<>();
      for (String name : names) {
        tables.add(SqlTable.find(session, name).orElseThrow());
      }
      return KeyRanges.plan(session, tables, "id", rows);
    });
  }

  private List<Integer> countRowsPerRange(String table, List<String> ranges) {
    return ranges.stream()
        .map(range -> account.query("SELECT id FROM " + table + " WHERE " + range).size())
        .toList();
  }
}
