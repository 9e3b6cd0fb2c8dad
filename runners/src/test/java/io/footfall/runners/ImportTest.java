package io.footfall.runners;

import static io.footfall.transforms.failure.ErrorCode.AUTHENTICATION_FAILED;
import static io.footfall.transforms.failure.ErrorCode.COLUMN_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.INVALID_FLAG_VALUE;
import static io.footfall.transforms.failure.ErrorCode.INVALID_PARTITION_VALUE;
import static io.footfall.transforms.failure.ErrorCode.INVALID_SQL;
import static io.footfall.transforms.failure.ErrorCode.MISSING_FLAG;
import static io.footfall.transforms.failure.ErrorCode.PARTITION_VALUE_CONFLICT;
import static io.footfall.transforms.failure.ErrorCode.SOURCE_CHANGED;
import static io.footfall.transforms.failure.ErrorCode.TABLE_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.TARGET_EXISTS;
import static io.footfall.transforms.failure.ErrorCode.UNKNOWN_FLAG;
import static io.footfall.transforms.failure.ErrorCode.UNSUPPORTED_TYPE;
import static io.footfall.transforms.failure.ErrorCode.VALUE_NOT_ENCODABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.failure.CommitStep;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ImportTest {
  @AutoClose
  private final FootfallFixture fixture = SharedMetastore.createFixture().withoutVisits();

  private final String database = fixture.prefix() + "_in";
  private final String hcatalog = "--hcatalog-database " + database + " --hcatalog-table t";
  private final Path out = fixture.directory().resolve("out");

  @BeforeEach
  void createSourceTable() {
    fixture
        .chat()
        .execute(
            "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(20), at DATETIME)",
            "SET sql_mode = ''",
            "INSERT INTO t VALUES (1, 'ann', '2019-03-10 02:30:00'), (2, NULL, '0000-00-00 00:00:00'), (3, 'a/b=c:% d', '2021-01-01 00:00:00')");
  }

  private List<String> readLines() throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(out)) {
      for (Path file : files.toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  @Test
  void textIsEncodedAsInSqoopAndDirectoryIsNeverReplacedImplicitly() throws IOException {
    String flags = "--table t --target-dir " + out;
    assertThat(
            fixture
                .runSqoop("import", flags + " --as-textfile --json")
                .exits(0)
                .count("import", "zeroDates"))
        .isEqualTo(1);
    assertThat(readLines())
        .containsExactly(
            "1,ann,2019-03-10 02:30:00", "2,null,null", "3,a/b=c:% d,2021-01-01 00:00:00");

    fixture.runSqoop("import", flags).failsWith(TARGET_EXISTS, "--append");
    fixture
        .runSqoop("import", flags + " --delete-target-dir --fields-terminated-by /")
        .failsWith(VALUE_NOT_ENCODABLE, "of name", "separator", "--escaped-by");
    fixture
        .runSqoop("import", flags + " --delete-target-dir --null-string ann")
        .failsWith(VALUE_NOT_ENCODABLE, "NULL marker", "--null-string");
    assertThat(readLines()).hasSize(3);

    fixture
        .runSqoop(
            "import",
            flags
                + " -delete-target-dir -columns name,at --fields-terminated-by / --escaped-by \\\\ --null-string \\\\N --null-non-string -1",
            "--where",
            "id > 1")
        .exits(0);
    fixture
        .runSqoop(
            "import",
            flags + " --append --columns id,name --enclosed-by \\\" --fields-terminated-by \\t",
            "--where",
            "id = 1 -- one")
        .exits(0);
    assertThat(readLines())
        .containsExactlyInAnyOrder("\\N/-1", "a\\/b=c:% d/2021-01-01 00:00:00", "\"1\"\t\"ann\"");
    assertThat(out.resolve("_SUCCESS")).exists();
  }

  @Test
  void everyRowIsReadOnceWhateverItIsSplitBy() throws IOException {
    fixture
        .chat()
        .execute(
            "INSERT INTO t SELECT IF(seq = 4, 2000000000, seq), IF(seq % 9, CONCAT(IF(seq % 2, 'k', 'K'), seq % 50), NULL), NULL FROM seq_4_to_25000");
    String into = " --delete-target-dir --target-dir " + out;

    for (String flags : List.of("--table t -m 3", "--table t --split-by name --num-mappers 2")) {
      fixture.runSqoop("import", flags + into).exits(0);
      assertThat(readLines()).hasSize(25_000).doesNotHaveDuplicates();
      assertThat(out.toFile().list()).hasSizeBetween(3, 5);
    }
    fixture
        .runSqoop(
            "import",
            "--split-by a.id" + into,
            "-e",
            "SELECT a.id, 'why?' AS q FROM t a WHERE a.id = 1 OR a.id > 1 AND $CONDITIONS;")
        .exits(0);
    assertThat(readLines()).hasSize(25_000).doesNotHaveDuplicates();
    fixture
        .runSqoop(
            "import",
            into.strip(),
            "--query",
            "SELECT id FROM t WHERE RAND() < 0.5 AND $CONDITIONS UNION ALL SELECT id FROM t WHERE RAND() < 0.5")
        .failsWith(SOURCE_CHANGED, "MySQL");
    assertThat(readLines()).hasSize(25_000);
  }

  @Test
  void aQuerysOrderIsKept() throws IOException {
    fixture
        .runSqoop(
            "import",
            "--target-dir " + out,
            "--query",
            "SELECT id FROM t WHERE $CONDITIONS ORDER BY ABS(id) DESC")
        .exits(0);

    assertThat(readLines()).containsExactly("3", "2", "1");
  }

  @Test
  void anIncrementalImportTakesNewRowsAndPrintsTheNextValue() throws IOException {
    String flags = "--table t --columns id --target-dir " + out + " --incremental ";

    assertThat(
            fixture
                .runSqoop("import", flags + "append --check-column id --last-value 1")
                .exits(0)
                .out())
        .contains("--last-value 3");
    assertThat(
            fixture
                .runSqoop("import", flags + "append --check-column id --last-value 3")
                .exits(0)
                .out())
        .contains("--last-value 3");
    assertThat(
            fixture
                .runSqoop(
                    "import",
                    flags + "lastmodified --append --check-column at --last-value",
                    "2021-01-01 00:00:00")
                .exits(0)
                .out())
        .containsPattern("--last-value '20\\d\\d-.*:\\d\\d'");

    assertThat(readLines()).containsExactlyInAnyOrder("2", "3", "3");
  }

  @Test
  void hiveTablesAreAppendedToUnlessOverwrittenAndSurviveACrash() {
    String flags = "--table t --columns id,name --hive-import --hive-table " + database + ".t";
    fixture.runSqoop("import", flags + " --create-hive-table").exits(0);
    fixture
        .runSqoop("import", flags + " --create-hive-table")
        .failsWith(TARGET_EXISTS, "Hive table");
    fixture.runSqoop("import", flags + " --where id=2").exits(0);
    assertThat(fixture.show(database + ".t"))
        .containsExactlyInAnyOrder("1|ann", "2|\\N", "2|\\N", "3|a/b=c:% d");

    List<String> overwrite =
        fixture.buildSqoopArguments("import", flags + " --hive-overwrite --where id=1");
    fixture
        .run(
            overwrite,
            (step, _) -> {
              if (step == CommitStep.MOVE_NEW_DIRECTORY) {
                throw new IllegalStateException("died");
              }
            })
        .exits(1);
    assertThat(fixture.show(database + ".t")).containsExactly("1|ann");
    fixture.runSqoop("import", flags + " --where id=2").exits(0);

    assertThat(fixture.show(database + ".t")).containsExactlyInAnyOrder("1|ann", "2|\\N");
    assertThat(SharedMetastore.getTable(fixture, "in.t").getSd().getLocation())
        .endsWith(database + ".db/t");
  }

  @Test
  void partitionsComeFromFlagsAndFromColumns() {
    String fixed =
        "--table t --columns id,name "
            + hcatalog
            + " --hcatalog-partition-keys year --hcatalog-partition-values ";
    fixture
        .runSqoop("import", fixed + "2019")
        .failsWith(TABLE_NOT_FOUND, "--create-hcatalog-table");
    fixture
        .runSqoop(
            "import",
            fixed + "2019 --create-hcatalog-table --hcatalog-storage-stanza",
            "partitioned by (year string, name string) stored as orc tblproperties (\"orc.compress\"=\"ZLIB\")")
        .exits(0);
    fixture.runSqoop("import", fixed + "2020 --where id=1").exits(0);
    fixture.runSqoop("import", fixed + "2020 --where id=1 --hive-overwrite").exits(0);

    assertThat(fixture.show(database + ".t"))
        .containsExactlyInAnyOrder("1|2019|ann", "2|2019|\\N", "3|2019|a/b=c:% d", "1|2020|ann");
    assertThat(fixture.runSuccessfully("partitions " + database + ".t").out())
        .contains("name=a%2Fb%3Dc%3A%25 d");
    fixture
        .runSqoop("import", fixed.replace("id,name", "id,name,at") + "2021")
        .failsWith(COLUMN_NOT_FOUND, "column at");

    fixture
        .runSqoop("import", fixed.replace("keys year", "keys year,name") + "2021,ann")
        .failsWith(PARTITION_VALUE_CONFLICT, "name", "ann");

    fixture.chat().execute("CREATE TABLE back (name TEXT, id INT)");
    fixture
        .runSqoop(
            "export",
            "--table back "
                + hcatalog
                + " --hcatalog-partition-keys year --hcatalog-partition-values 2019")
        .exits(0);
    assertThat(fixture.chat().query("SELECT id, name FROM back ORDER BY id"))
        .isEqualTo(fixture.chat().query("SELECT id, name FROM t"));
  }

  @Test
  void anOptionsFileMayHoldTheToolAndAnyWayToGiveThePassword() {
    TestDatabase account = fixture.chat();
    Path options =
        fixture.write(
            "options.txt",
            "\uFEFF# Lists\r\nlist-tables\r\n\r\n--connect\r\n  '%s'\r\n-username %s\r\n--driver\r\ncom.mysql.\\\r\n  jdbc.Driver\r\n"
                .formatted(account.url(), account.user()));
    assertThat(
            fixture
                .run("--options-file " + options + " --password " + account.password())
                .exits(0)
                .out())
        .isEqualTo("t\n");
    assertThat(
            fixture
                .run("--options-file " + options + " --password hunter2")
                .failsWith(AUTHENTICATION_FAILED)
                .err())
        .doesNotContain("hunter2");

    var keyboard = System.in;
    System.setIn(new ByteArrayInputStream((account.password() + "\n").getBytes(UTF_8)));
    try {
      String server = account.url().replace(account.name(), "");
      assertThat(
              fixture
                  .runSuccessfully(
                      "list-databases -P --username " + account.user() + " --connect " + server)
                  .out()
                  .lines())
          .contains(account.name());
    } finally {
      System.setIn(keyboard);
    }
  }

  @Test
  void whatIsNotSupportedIsRefusedByName() {
    fixture.chat().execute("CREATE TABLE places (spot POINT)");

    assertThat(fixture.run("eval --password hunter2").exits(2, "eval").err())
        .doesNotContain("hunter2");
    assertThat(
            fixture.runSqoop("list-tables", "-phunter2").failsWith(UNKNOWN_FLAG, "flag -p").err())
        .doesNotContain("hunter2");
    fixture.runSqoop("import", "--table t --direct").failsWith(UNKNOWN_FLAG, "--direct");
    fixture.runSqoop("import", "--table t -Dkey=value").failsWith(UNKNOWN_FLAG, "flag -D");
    fixture
        .runSqoop("import", "--table t --hive-table x")
        .failsWith(MISSING_FLAG, "--hive-table", "--hive-import");
    fixture
        .runSqoop("import", "--table t --fields-terminated-by ab")
        .failsWith(INVALID_FLAG_VALUE, "ASCII", "not ab");
    fixture.runSqoop("import", "--query SELECT").failsWith(INVALID_FLAG_VALUE, "$CONDITIONS");
    fixture
        .runSqoop("import", "--table places --target-dir " + out)
        .failsWith(UNSUPPORTED_TYPE, "spot", "GEOMETRY");
    fixture
        .runSqoop("import", "--table t --where nope --target-dir " + out)
        .failsWith(INVALID_SQL, "nope");
    assertThat(out).doesNotExist();
  }

  @Test
  void anInvisibleColumnCanBeTheKeyAndIsReadWhereItIsNamed() throws IOException {
    fixture
        .chat()
        .execute(
            "CREATE TABLE hidden (row_id INT INVISIBLE AUTO_INCREMENT PRIMARY KEY, name TEXT)",
            "INSERT INTO hidden SELECT CONCAT('n', seq) FROM seq_1_to_25000");
    String flags = "--table hidden --delete-target-dir --target-dir " + out;

    fixture.runSqoop("import", flags).exits(0);
    assertThat(readLines()).hasSize(25_000).contains("n7");
    fixture.runSqoop("import", flags + " --columns row_id,name").exits(0);
    assertThat(readLines()).hasSize(25_000).contains("7,n7");
  }

  @ParameterizedTest
  @CsvSource({
    "boolean, 1, not canonical",
    "date, 2019-7-1, not canonical",
    "tinyint, 300, not canonical",
    "integer, 07, not canonical",
    "varchar(5), abcdef, shorter",
    "'decimal(4, 2)', 1.5, no canonical encoding",
    "double, 1.5, no canonical encoding"
  })
  void partitionValueHasOneCanonicalEncoding(String type, String value, String message) {
    fixture
        .runSqoop(
            "import",
            "--table t --columns id,name "
                + hcatalog
                + " --hcatalog-partition-keys part --hcatalog-partition-values "
                + value
                + " --create-hcatalog-table --hcatalog-storage-stanza",
            "partitioned by (part " + type + ")")
        .exits(3, message);
  }

  @ParameterizedTest
  @CsvSource({
    "boolean, TINYINT(1), 0, false",
    "date, DATETIME, 2019-07-01 00:00:00, 2019-07-01",
    "int, CHAR(2), 07, 7",
    "char(2), CHAR(2), 07, 07"
  })
  void aColumnThatChoosesThePartitionTakesItsKeysType(
      String keyType, String columnType, String value, String encoded) {
    fixture
        .chat()
        .execute(
            "CREATE TABLE u (id INT PRIMARY KEY, part " + columnType + ")",
            "INSERT INTO u VALUES (1, '" + value + "')");

    fixture
        .runSqoop(
            "import",
            "--table u " + hcatalog + " --create-hcatalog-table --hcatalog-storage-stanza",
            "partitioned by (part " + keyType + ")")
        .exits(0);

    assertThat(fixture.runSuccessfully("partitions " + database + ".t").out())
        .contains("part=" + encoded);
  }

  @Test
  void unsupportedPartitionKeyTypeIsAUsageError() {
    fixture
        .runSqoop(
            "import",
            "--table t " + hcatalog + " --create-hcatalog-table --hcatalog-storage-stanza",
            "partitioned by (name varchar)")
        .failsWith(INVALID_FLAG_VALUE, "type varchar");
  }

  @Test
  void nonCanonicalOrUnstorableValueCreatesNoPartition() {
    String into =
        "--table t --columns id,name "
            + hcatalog
            + " --hcatalog-partition-keys month --hcatalog-partition-values ";
    fixture
        .runSqoop(
            "import",
            into + "7 --create-hcatalog-table --hcatalog-storage-stanza",
            "partitioned by (month int, name string)")
        .exits(0);

    fixture
        .runSqoop("import", into + "07 --hive-overwrite")
        .failsWith(INVALID_PARTITION_VALUE, "month", "\"07\"");
    fixture.chat().execute("UPDATE t SET name = 'ann ' WHERE id = 1");
    fixture.runSqoop("import", into + "7").failsWith(INVALID_PARTITION_VALUE, "name \"ann \"");

    assertThat(fixture.show(database + ".t")).hasSize(3);
  }

  @Test
  void directoryKeepsItsPermissionsAndSiblingImportsAreNotBlocked() throws IOException {
    Path common = Files.createDirectory(fixture.directory().resolve("common"));
    Path own = Files.createDirectory(common.resolve("own[1]"));
    Files.setPosixFilePermissions(common, PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.setPosixFilePermissions(own, PosixFilePermissions.fromString("rwx------"));
    fixture.chat().execute("CREATE TABLE back LIKE t");

    fixture.runSqoop("import", "--table t --delete-target-dir --target-dir " + own).exits(0);
    fixture.runSqoop("export", "--table back --export-dir " + own).exits(0);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own)))
        .isEqualTo("rwx------");
    assertThat(Files.getPosixFilePermissions(common.resolve("_footfall/locks")))
        .isEqualTo(Files.getPosixFilePermissions(common));
    assertThat(fixture.chat().query("SELECT id FROM back")).hasSize(3);
  }
}
