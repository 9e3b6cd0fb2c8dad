package io.footfall.transforms.jdbc;

import static io.footfall.transforms.sql.Expressions.NULL;
import static io.footfall.transforms.sql.Expressions.choose;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.text;
import static io.footfall.transforms.sql.Expressions.userSql;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.testing.Databases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The behaviour of typed queries and of the column model, on any server. */
abstract class DialectContract {
  private final TestDatabase account;
  private final Database database;

  DialectContract(SqlServer server) {
    account = server.createDatabase();
    database = Databases.of(account);
  }

  @Test
  void functionsHaveTheirDocumentedValues() {
    Map<Expression, String> expected = new LinkedHashMap<>();
    expected.put(SqlFunction.INTEGER_DIVIDE.apply(number(7), number(2)), "3");
    expected.put(SqlFunction.RATIO.apply(number(1), number(4)), "0.25");
    expected.put(SqlFunction.RATIO.apply(number(1), number(0)).isNull(), "1");
    expected.put(SqlFunction.BYTE_LENGTH.apply(text("北京")), "6");
    expected.put(
        SqlFunction.CONCAT_WITH_SEPARATOR.apply(text("/"), text("a"), NULL, text("b")), "a/b");
    expected.put(SqlFunction.PREFIX.apply(text("北京市"), number(2)), "北京");
    expected.put(SqlFunction.IS_IDENTICAL.apply(text("a"), text("A")), "0");
    expected.put(SqlFunction.IS_IDENTICAL.apply(NULL, NULL), "1");
    expected.put(SqlFunction.EPOCH_SECONDS.apply(text("1970-01-02 00:00:01")), "86401");
    expected.put(SqlFunction.EPOCH_HOURS.apply(text("1970-01-02 03:00:00")), "27");
    expected.put(SqlFunction.ADD_DAYS.apply(text("2020-02-28"), number(2)), "2020-03-01");
    expected.put(
        SqlFunction.LAST_DAY_OF_MONTH.apply(
            SqlFunction.ADD_MONTHS.apply(text("2019-12-01"), number(2))),
        "2020-02-29");
    expected.put(choose(text("b"), Map.of("a", number(1), "b", number(2))), "2");
    expected.put(number(1).plus(number(2)).times(number(-3)), "-9");
    expected.put(number(1).in(List.of()), "0");

    assertThat(evaluate(List.copyOf(expected.keySet())))
        .containsExactlyElementsOf(expected.values());
  }

  @Test
  void rowChecksumKeepsItsStoredDefinition() {
    long expected =
        computeCrc32(Long.toString(computeCrc32(computeCrc32("北京") + " -1 " + computeCrc32("7"))));

    assertThat(evaluate(List.of(SqlFunction.ROW_CHECKSUM.apply(text("北京"), NULL, number(7)))))
        .containsExactly(Long.toString(expected));
  }

  @Test
  void userConditionCannotAffectOtherConditions() {
    account.execute("CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1), (2), (3)");
    Select rows =
        Select.from("t")
            .where(userSql("id = 1 OR id = 2 -- comment"))
            .where(column("id").gt(number(1)));

    assertThat(database.<Long>call(session -> session.countRows(rows))).isEqualTo(1);
  }

  @Test
  void invalidExpressionReturnsServerMessage() {
    account.execute("CREATE TABLE t (id INT)");
    Select ids = Select.from("t").select(column("id"));

    assertThat(database.<Optional<String>>call(session -> session.findExpressionError(ids)))
        .isEmpty();
    assertThat(
            database.<Optional<String>>call(
                session -> session.findExpressionError(ids.where(userSql("absent = 1")))))
        .get()
        .asString()
        .contains("absent");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TINYINT(1)         | INTEGER   | int
          MEDIUMINT UNSIGNED | INTEGER   | int
          INT                | INTEGER   | int
          INT UNSIGNED       | INTEGER   | bigint
          BIGINT UNSIGNED    | INTEGER   | decimal(20,0)
          BIT(64)            | BIT       | decimal(20,0)
          DECIMAL(9,2)       | DECIMAL   | decimal(9,2)
          DECIMAL(65,0)      | DECIMAL   | string
          FLOAT              | FLOAT     | float
          YEAR               | YEAR      | int
          DATETIME(3)        | DATETIME  | string
          TIMESTAMP NULL     | TIMESTAMP | string
          VARCHAR(9)         | VARCHAR   | string
          LONGTEXT           | TEXT      | string
          VARBINARY(9)       | VARBINARY | binary
          """)
  void catalogAndResultMetadataAgreeOnType(String declaration, SqlType.Kind kind, String hiveType) {
    account.execute("CREATE TABLE t (c " + declaration + ")");

    List<SqlColumn> descriptions =
        database.call(session ->
            List.of(
                SqlTable.find(session, "t").orElseThrow().column("c"),
                session.describe(Select.from("t").select(column("c"))).getFirst()));

    assertThat(descriptions)
        .allSatisfy(description -> {
          assertThat(description.type().kind()).isEqualTo(kind);
          assertThat(description.toField().type().hiveName()).isEqualTo(hiveType);
        });
  }

  private List<String> evaluate(List<Expression> values) {
    Select query = Select.of(values.getFirst()).select(values.subList(1, values.size()));
    return database.call(session -> session.queryRow(query).texts());
  }

  private static long computeCrc32(String value) {
    CRC32 checksum = new CRC32();
    checksum.update(value.getBytes(UTF_8));
    return checksum.getValue();
  }
}
