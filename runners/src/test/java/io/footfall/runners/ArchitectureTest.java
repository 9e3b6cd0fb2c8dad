package io.footfall.runners;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dependency rules between modules and packages. */
class ArchitectureTest {
  private static final String TRANSFORMS = "io.footfall.transforms..";
  private static final String PIPELINE = "io.footfall.pipeline..";
  private static final String RUNNERS = "io.footfall.runners..";
  private static final String PLAN = "io.footfall.pipeline.plan..";
  private static final String EXECUTION = "io.footfall.pipeline.execution..";
  private static final List<String> JOB_PACKAGES =
      Stream.of("visits", "events", "cube", "applogs", "sync")
          .map(job -> "io.footfall.pipeline." + job + "..")
          .toList();
  private static final Path ROOT = Path.of(System.getProperty("footfall.root", ".."));

  /**
   * Upper-case SQL statements and fragments. A message may name a privilege ("SELECT on") or elide
   * a statement ("ALTER TABLE ...").
   */
  private static final Pattern SQL_TEXT =
      Pattern.compile(
          """
          \\b( SELECT(?!,|\\ on\\ |\\ privilege) | (INSERT|REPLACE)\\s+(IGNORE|INTO) | UPDATE\\s+\\S+\\s+SET
            | (CREATE|ALTER|DROP|RENAME|SHOW)\\s+([A-Z]+\\s+)*(TABLES?|VIEW|INDEX|DATABASES?|COLUMNS)(?!\\ \\.\\.\\.|\\ on\\ |\\ privilege)
            | TRUNCATE | FROM | WHERE | JOIN | UNION | HAVING | LIMIT | (GROUP|ORDER)\\s+BY
            | AND | OR | BETWEEN | IS\\s+NULL | NOT\\s+NULL | PRIMARY\\s+KEY | ON\\s+DUPLICATE )\\b
          | \\b(COUNT|SUM|MIN|MAX|CAST|CONCAT|COALESCE|IFNULL|IN\\s*)\\(
          """,
          Pattern.COMMENTS);

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.footfall.transforms", "io.footfall.pipeline", "io.footfall.runners");

  @Test
  void eachModuleDependsOnlyOnThoseAboveIt() {
    forbid(TRANSFORMS, PIPELINE, RUNNERS);
    forbid(PIPELINE, RUNNERS);
    forbid("io.footfall..", "io.footfall.testdata..");
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("io.footfall.transforms.(*)..").should().beFreeOfCycles().check(PRODUCT);
    slices().matching("io.footfall.pipeline.(*)..").should().beFreeOfCycles().check(PRODUCT);
    slices().matching("io.footfall.runners.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void onlyTheEnginesKnowARunner() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.footfall.runners.engine")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "org.apache.beam.runners..", "scala..")
        .check(PRODUCT);
  }

  @Test
  void noSqlEngineDoesAJobsWork() {
    forbid(
        "io.footfall..",
        "org.apache.spark.sql..",
        "org.apache.beam.sdk.extensions.sql..",
        "org.apache.hadoop.hive.ql",
        "org.duckdb..");
  }

  @Test
  void jobsAndCommandsLeaveJdbcOrcAndTheMetastoreToTheTransforms() {
    noClasses()
        .that()
        .resideInAnyPackage(PIPELINE, RUNNERS)
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "java.sql..",
                    "javax.sql..",
                    "com.mysql..",
                    "org.apache.beam.sdk.io..",
                    "org.apache.orc..",
                    "org.apache.hive..",
                    "org.apache.hadoop.hive..")
                // A table's declaration names its codec, and a planning query can fail.
                .and(not(belongToAnyOf(CompressionKind.class, SQLException.class))))
        .check(PRODUCT);
  }

  @Test
  void commandsHoldNoTransforms() {
    forbid(RUNNERS, "org.apache.beam.sdk.transforms..", "io.footfall.transforms.block..");
  }

  @Test
  void theTransformsKnowNoSettingsFileAndNoCommandLine() {
    forbid(TRANSFORMS, "org.yaml..", "picocli..");
    forbid(PIPELINE, "picocli..");
  }

  @Test
  void theTransformsNameNoTableOrColumnOfAJob() throws IOException {
    Path source = ROOT.resolve("transforms/src/main");
    try (Stream<Path> files = Files.walk(source)) {
      assertThat(files.filter(file -> file.toString().endsWith(".java")))
          .isNotEmpty()
          .allSatisfy(file ->
              assertThat(file)
                  .content()
                  .doesNotContainPattern(
                      "itcast|web_chat|visit_dws|consult_dws|yearinfo|session_id|msg_count"));
    }
  }

  @Test
  void theKernelTheRangePlannerAndTheParsersArePlainJava() {
    noClasses()
        .that()
        .haveNameMatching(".*\\.(Kernel|Slots|Frame|KeyRanges|WallTimes|SettingsFile)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.beam..")
        .check(PRODUCT);
  }

  @Test
  void packagesAreNamedForWhatTheyDo() {
    noClasses()
        .should()
        .resideInAnyPackage(
            "..util..", "..utils..", "..common..", "..helper..", "..helpers..", "..manager..")
        .check(PRODUCT);
  }

  @Test
  void pipelineHoldsNoSqlText() {
    assertThat(PRODUCT.that(resideInAnyPackage(PIPELINE)))
        .isNotEmpty()
        .flatMap(type ->
            readStringConstants(type).stream()
                .filter(SQL_TEXT.asPredicate())
                .map(text -> type.getName() + ": " + text)
                .toList())
        .isEmpty();
  }

  @Test
  void pipelineReadsNoSqlErrorCodes() {
    noClasses()
        .that()
        .resideInAPackage(PIPELINE)
        .should()
        .accessTargetWhere(
            DescribedPredicate.<JavaAccess<?>>describe(
                "the target is the error code or SQL state of an SQLException",
                access ->
                    access.getTargetOwner().isAssignableTo(SQLException.class)
                        && access.getName().matches("getErrorCode|getSQLState")))
        .check(PRODUCT);
  }

  @Test
  void onlyTheMySqlDialectDependsOnItsDriver() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.footfall.transforms.jdbc.mysql")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.mysql..")
        .check(PRODUCT);
  }

  @Test
  void fileFormatsDependOnNoMetastore() {
    forbid(
        "io.footfall.transforms.format..",
        "org.apache.hadoop.hive.metastore..",
        "org.apache.hadoop.hive.ql.metadata..",
        "org.apache.hive.hcatalog..",
        "io.footfall.transforms.hive..",
        "io.footfall.transforms.table..",
        "io.footfall.transforms.metastore..");
  }

  @Test
  void jobsDoNotDependOnEachOther() {
    for (String job : JOB_PACKAGES) {
      forbid(job, JOB_PACKAGES.stream().filter(other -> !other.equals(job)).toArray(String[]::new));
    }
  }

  @Test
  void jobModelPlannerAndExecutorDependOnNoJob() {
    for (String shared : List.of("io.footfall.pipeline.job..", PLAN, EXECUTION)) {
      forbid(shared, JOB_PACKAGES.toArray(String[]::new));
    }
  }

  @Test
  void plannerIsPure() {
    forbid(
        PLAN,
        "org.apache.beam..",
        "org.apache.hadoop..",
        "java.sql..",
        "javax.sql..",
        "io.footfall.transforms.jdbc..",
        "io.footfall.transforms.hive..",
        EXECUTION);
  }

  @ParameterizedTest
  @ValueSource(strings = {"transforms", "pipeline", "runners", "testdata", "benchmarks"})
  void everyPackageIsDocumented(String module) throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve(module).resolve("src/main/java"))) {
      assertThat(
              files
                  .filter(file -> file.toString().endsWith(".java"))
                  .map(Path::getParent)
                  .distinct())
          .isNotEmpty()
          .filteredOn(directory -> Files.notExists(directory.resolve("package-info.java")))
          .as("packages without a package-info.java")
          .isEmpty();
    }
  }

  /** Includes the constant parts of string concatenations, which are in the constant pool too. */
  private static List<String> readStringConstants(JavaClass type) {
    try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
      List<String> constants = new ArrayList<>();
      for (PoolEntry entry : ClassFile.of().parse(in.readAllBytes()).constantPool()) {
        if (entry instanceof StringEntry string) {
          constants.add(string.stringValue());
        }
      }
      return constants;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(PRODUCT);
  }
}
