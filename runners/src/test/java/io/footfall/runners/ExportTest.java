package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.DUPLICATE_KEY;
import static io.footfall.transforms.failure.ErrorCode.FILE_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.NULL_NOT_ALLOWED;
import static io.footfall.transforms.failure.ErrorCode.TARGET_NOT_TRANSACTIONAL;
import static io.footfall.transforms.failure.ErrorCode.VALUE_DOES_NOT_FIT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.traffic.Visit;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ExportTest {
  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createFixture().withoutVisits();

  @BeforeEach
  void createTargetTable() {
    fixture
        .chat()
        .execute(
            "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(5), price DECIMAL(5,2), at DATETIME)",
            "INSERT INTO t VALUES (1, 'old', 1, NULL)");
  }

  private FootfallFixture.Result export(String text, String flags) {
    fixture.write("in/day=1/part", text);
    fixture.write("in/_temporary/part", "not to be read");
    return fixture.runSqoop(
        "export",
        ("--table t --json --export-dir " + fixture.directory() + "/in/*/* " + flags).strip());
  }

  private List<String> readRows() {
    return fixture.chat().query("SELECT * FROM t").stream().map(Object::toString).toList();
  }

  @Test
  void commonTextFileVariantsAreExported() {
    export("\uFEFF2,null,,2019-07-01 00:00:00.0\r\n\r\n3,,1.5,null", "").exits(0);
    export(
            "4\001\\N\001-",
            "--columns id,name,price --fields-terminated-by ; --input-fields-terminated-by \\01 --input-null-string \\\\N --input-null-non-string -")
        .exits(0);
    export(
            "\"5\"\t\"a\t\\\"\n\"\n",
            "--columns id,name --input-fields-terminated-by \\t --input-enclosed-by \" --input-escaped-by \\")
        .exits(0);

    assertThat(readRows())
        .containsExactly(
            "[1, old, 1.00, null]",
            "[2, null, null, 2019-07-01 00:00:00]",
            "[3, , 1.50, null]",
            "[4, null, null, null]",
            "[5, a\t\"\n, null, null]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "9999,x,1|line 3001, has 3 fields, not 4",
        "x,x,1,|line 3001, has 'x' for id",
        "9999,toolong,1,|row 3001 of",
        "9999,x,1.234,|column 'price'",
        "9999,x,1,2019-02-30|row 3001 of",
        "9999,x,1,2019-07-01 23:59:59.5|more digits of a second",
        "1,x,1,|Duplicate entry"
      })
  void oneBadLineIsNamedAndLeavesTheTableAsItWas(String line, String message) {
    String good = IntStream.range(2, 3002).mapToObj(id -> id + ",x,1,\n").collect(joining());

    export(good + line, "").exits(3, message);

    assertThat(readRows()).containsExactly("[1, old, 1.00, null]");
  }

  @Test
  void updatesNeedNoUniqueKeyAndCanBeRepeated() {
    fixture.chat().execute("ALTER TABLE t DROP PRIMARY KEY");
    String flags = "--columns id,name --update-key id";

    assertThat(
            export("1,new\n2,two", flags + " --update-mode updateonly")
                .exits(0)
                .count("export", "unmatched"))
        .isEqualTo(1);
    assertThat(readRows()).containsExactly("[1, new, 1.00, null]");
    export("1,newer\n2,two", flags + " --update-mode allowinsert").exits(0);
    export("1,newer\n2,two", flags + " --update-mode allowinsert").exits(0);
    export("2,a\n2,b", flags).failsWith(DUPLICATE_KEY, "[2]");

    assertThat(readRows()).containsExactly("[1, newer, 1.00, null]", "[2, two, null, null]");
  }

  @Test
  void aNullKeyMatchesNoRowAndHivesEscapedBreakIsABreak() {
    export(
            "2,a\\nb,null\n3,c,null",
            "--columns id,name,at --update-key at --update-mode allowinsert --input-escaped-by \\")
        .exits(0);

    assertThat(readRows())
        .containsExactly("[1, old, 1.00, null]", "[2, a\nb, null, null]", "[3, c, null, null]");
  }

  @Test
  void aTableThatCantRollBackOrMissingFilesAreRefused() {
    fixture
        .runSqoop("export", "--table t --export-dir " + fixture.directory() + "/none")
        .failsWith(FILE_NOT_FOUND, "--export-dir");
    fixture.chat().execute("ALTER TABLE t ENGINE = MyISAM");
    export("2,x,1,", "").failsWith(TARGET_NOT_TRANSACTIONAL);
  }

  @Test
  void silentlyCoercedValuesArePreservedOrRefused() {
    fixture
        .chat()
        .execute(
            "DROP TABLE t",
            "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, rate DOUBLE(6,2), at TIMESTAMP NOT NULL DEFAULT '2001-01-01 12:00:00')");

    export("0,0.125,2019-07-01 12:00:00", "").failsWith(VALUE_DOES_NOT_FIT, "0.125", "t.rate");
    export("0,0.12,null", "").failsWith(NULL_NOT_ALLOWED, "t.at");
    export("0,0.12,2019-07-01 12:00:00", "").exits(0);
    export("1.5", "--columns rate").exits(0);

    assertThat(fixture.chat().query("SELECT id = 0, rate FROM t"))
        .extracting(Object::toString)
        .containsExactly("[1, 0.12]", "[0, 1.5]");
  }

  @Test
  void mySqlRequiringPrimaryKeysAcceptsUpdatesAndCounts() {
    try (SqlServer server = SqlServer.mySql("--sql-require-primary-key=ON");
        FootfallFixture strict =
            SharedMetastore.createFixture(server).insert(Visit.at(1, "2019-07-01 09:00:00"))) {
      strict
          .chat()
          .execute(
              "CREATE TABLE t (id INT PRIMARY KEY, name TEXT)", "INSERT INTO t VALUES (1, 'old')");

      strict
          .runSqoop(
              "export",
              "--table t --update-key id --update-mode allowinsert --export-dir "
                  + strict.write("in", "1,a\n2,b"))
          .exits(0);
      strict.runSuccessfully("visits --all");
      strict.runSuccessfully("visits --all");

      assertThat(strict.chat().query("SELECT name FROM t"))
          .containsExactly(List.of("a"), List.of("b"));
      assertThat(strict.bi().query("SELECT sid_total FROM visit_dws WHERE group_type = '5'"))
          .hasSize(5)
          .containsOnly(List.of("1"));
    }
  }
}
