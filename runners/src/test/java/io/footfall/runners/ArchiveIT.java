package io.footfall.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.Assumptions;
import io.footfall.testdata.cluster.Databases;
import io.footfall.testdata.cluster.Program;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, extracted in a directory with spaces, and started through links from another. */
class ArchiveIT {
  private static final String VERSION = System.getProperty("footfall.dist.version");

  @TempDir static Path directory;
  private static Path home;
  private static String launcher;

  @BeforeAll
  static void install() throws Exception {
    Assumptions.assumeAvailable(VERSION != null, "the archive (run make test, or mvn with -Pdist)");
    Path archive = Path.of("target/footfall-" + VERSION + ".tar.gz").toAbsolutePath();
    Path programs = Files.createDirectory(directory.resolve("my programs"));
    Program.run(programs, "tar", "xzf", archive.toString()).exits(0);
    home = programs.resolve("footfall-" + VERSION);
    Path bin = Files.createDirectory(directory.resolve("my bin"));
    Files.createSymbolicLink(bin.resolve("relative"), bin.relativize(home.resolve("bin/footfall")));
    launcher =
        Files.createSymbolicLink(directory.resolve("absolute"), bin.resolve("relative")).toString();
  }

  @Test
  void runsTheVisitsJob() throws Exception {
    Path work = Files.createDirectory(directory.resolve("my work"));
    Databases databases = Databases.create();
    databases.writeLocalSettings(work);
    LocalDate day = LocalDate.of(2019, 7, 1);
    ChatTables.insert(databases.chat(), Traffic.of(1, day, day, 100).toList());

    Program.run(work, "env", "FOOTFALL_CACHE=", launcher, "visits", "--all").exits(0);

    assertThat(databases.findCountDifferences()).isEmpty();
  }

  @Test
  void acceptsAnotherGarbageCollectorAndReportsJvmStartupErrors() throws Exception {
    Program.run(
            directory,
            "env",
            "FOOTFALL_CACHE=",
            "FOOTFALL_OPTS=-XX:+UseG1GC",
            launcher,
            "run",
            "--help")
        .exits(0);
    Program.run(directory, "env", "FOOTFALL_OPTS=-Xmx2", launcher, "run").exits(2, "heap");
  }

  @Test
  void namesTheJavaThatItNeeds() throws Exception {
    Path old = Files.createDirectories(directory.resolve("old/bin")).resolve("java");
    Files.writeString(old, "#!/bin/sh\necho 'openjdk full version \"17.0.15+6\"' >&2");
    assertThat(old.toFile().setExecutable(true)).isTrue();

    for (String java : List.of("old", "absent")) {
      Program.run(directory, "env", "JAVA_HOME=" + java, launcher, "status")
          .exits(2, "Install Java 25");
    }
  }

  @Test
  void refusesAnArgumentThatJavaCouldNotDecode() throws Exception {
    Program.run(directory, "bash", "-c", "\"$0\" import --where $'s = \\xd6\\xd0'", launcher)
        .exits(2, "UTF-8");
  }

  @Test
  void printsOnlyItsVersion() throws Exception {
    // Java warns of this collector where huge pages are not shared.
    assertThat(
            Program.run(directory, "env", "FOOTFALL_OPTS=-XX:+UseZGC", launcher, "--version")
                .exits(0)
                .out())
        .isEqualTo("footfall " + VERSION + "\n");
  }

  @Test
  void completesCommandsAndOptions() throws Exception {
    assertThat(complete("footfall vis")).isEqualTo("visits\n");
    assertThat(complete("footfall visits --dry")).isEqualTo("--dry-run\n");
  }

  private static String complete(String line) throws Exception {
    String script =
        """
        source "$0"
        COMP_LINE=$1 COMP_WORDS=($1)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_footfall
        echo ${COMPREPLY[@]}
        """;
    String completion = home.resolve("completion/footfall.bash").toString();
    return Program.run(directory, "bash", "-c", script, completion, line).out();
  }

  @Test
  void holdsWhatAClusterNeeds() {
    assertThat(home.resolve("bin/footfall-submit")).isExecutable();
    assertThat(home.resolve("examples/oozie/workflow.xml")).exists();
    assertThat(home.resolve("LICENSE")).exists();
  }

  @Test
  void holdsOneVersionOfEachLibrary() {
    assertThat(home.resolve("lib").toFile().list())
        .extracting(jar -> jar.replaceFirst("-[\\d.]+(-jre)?\\.jar$", ""))
        .contains("commons-io")
        .doesNotHaveDuplicates();
  }

  @Test
  void leavesSparkHadoopAndHiveOutOfTheBundle() throws Exception {
    try (ZipFile bundle = new ZipFile(home.resolve("footfall-bundled.jar").toFile())) {
      assertThat(bundle.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("io/footfall/runners/Footfall.class")
          .filteredOn(name -> name.matches("(scala|org/apache/(spark|hadoop|hive|orc))/.*"))
          // HCatalog and HBase's client are not among Spark's jars.
          .filteredOn(name -> !name.matches(".*(hcatalog|HCat|hadoop/hbase/|hadoop/metrics2/).*"))
          .isEmpty();
    }
  }
}
