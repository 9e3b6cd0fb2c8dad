package io.footfall.runners;

import static java.util.stream.Collectors.joining;

import io.footfall.testdata.server.TestDatabase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A MySQL table of seeded columns, whose values are the edges of their types. */
record RandomTable(List<String> types, List<List<String>> rows) {
  private static final String TEXTS =
      "''|'null'|'\\\\N'|'-1'|'abc '|'北京😀'|'a\\tb\\nc\\rd\\0e'|CONCAT('x', CHAR(1 USING utf8mb4))|'it''s \"q\", \\\\'|'\\'),('|'NULL'";

  /** Each type, with its values as SQL. */
  static final Map<String, String> TYPES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("TINYINT(1)", "2|-128|0"),
              Map.entry("TINYINT UNSIGNED", "255|0"),
              Map.entry("SMALLINT", "-32768|32767"),
              Map.entry("MEDIUMINT UNSIGNED ZEROFILL", "16777215|7"),
              Map.entry("INT", "-2147483648|2147483647"),
              Map.entry("INT UNSIGNED", "4294967295|0"),
              Map.entry("BIGINT", "-9223372036854775808|9223372036854775807"),
              Map.entry("BIGINT UNSIGNED", "18446744073709551615|0"),
              Map.entry("DECIMAL(9,2)", "-9999999.99|0|0.10"),
              Map.entry("DECIMAL(30,30)", "0.000000000000000000000000000001|-0.5"),
              Map.entry("DECIMAL(65,10)", "1234567890123456789012345678901234567890.0123456789"),
              Map.entry("FLOAT", "1.2345678|3.402823466e38|-1e-30|16777215"),
              Map.entry("DOUBLE", "0.1e0 + 0.2e0|1.7976931348623157e308|-1e-300"),
              Map.entry("BIT(1)", "0|1"),
              Map.entry("BIT(64)", "18446744073709551615|48"),
              Map.entry("YEAR", "0|1901|2155"),
              Map.entry("DATE", "'1000-01-01'|'1582-10-10'|'9999-12-31'"),
              Map.entry("TIME(3)", "'838:59:59'|'-838:59:59'|'00:00:00.250'"),
              Map.entry(
                  "DATETIME(6)",
                  "'2019-03-10 02:30:00'|'2019-07-01 23:59:59.500'|'1000-01-01 00:00:00.000001'"),
              Map.entry("TIMESTAMP NULL", "'2038-01-18 00:00:00'|'2019-07-01 00:00:00'"),
              Map.entry("CHAR(4)", "'ABC'|''"),
              Map.entry("VARCHAR(40) CHARACTER SET utf8mb4", TEXTS),
              Map.entry("VARCHAR(9) CHARACTER SET gbk", "'北京'"),
              Map.entry("MEDIUMTEXT CHARACTER SET utf8mb4", TEXTS + "|REPEAT('u', 60000)"),
              Map.entry("ENUM('2','1','')", "'1'|'2'|''"),
              Map.entry("SET('a','b')", "'a,b'|''"),
              Map.entry("JSON", "'{\"a\": [1, \"北\"]}'|'null'"),
              Map.entry("BINARY(3)", "x'00ff0a'|x'5c4e00'"),
              Map.entry("BLOB", "x''|x'80272c5c'|'null'")));

  /**
   * Even seeds have every type. Odd ones have some that hold no bytes or bits, as most tables do.
   */
  static RandomTable of(int seed) {
    Random random = new Random(seed);
    List<String> types = new ArrayList<>(TYPES.keySet());
    Collections.shuffle(types, random);
    types.removeIf(type ->
        seed % 2 == 1
            && (type.matches("BIT.*|BINARY.*|BLOB")
                || (!type.contains("utf8") && random.nextInt(4) == 0)));
    List<List<String>> rows = new ArrayList<>();
    for (int row = 0; row < 40; row++) {
      int turn = row;
      rows.add(
          types.stream()
              .map(type -> (TYPES.get(type) + "|NULL").split("\\|"))
              .map(values -> values[turn < values.length ? turn : random.nextInt(values.length)])
              .toList());
    }
    return new RandomTable(types, rows);
  }

  /** Makes the table {@code source}, and an empty one like it called {@code back}. */
  void create(TestDatabase database) {
    String columns =
        IntStream.range(0, types.size())
            .mapToObj(i -> "`Col " + i + "` " + types.get(i))
            .collect(joining(", "));
    database.execute(
        "DROP TABLE IF EXISTS source, back",
        "CREATE TABLE source (" + columns + ")",
        "CREATE TABLE back LIKE source",
        "INSERT INTO source VALUES "
            + rows.stream().map(row -> "(" + String.join(", ", row) + ")").collect(joining(", ")));
  }

  /** Every bit of a table's values. */
  List<List<String>> contentOf(TestDatabase database, String table) {
    String values =
        IntStream.range(0, types.size())
            .mapToObj(i ->
                (types.get(i).equals("FLOAT") ? "CONCAT(`Col %d` + 0e0)" : "HEX(CONCAT(`Col %d`))")
                    .formatted(i))
            .collect(joining(", "));
    return database.query("SELECT " + values + " FROM " + table);
  }
}
