package io.footfall.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.testdata.applogs.AppTraffic;
import io.footfall.testdata.applogs.Lzop;
import io.footfall.testdata.cluster.Databases;
import io.footfall.testdata.cluster.Gateway;
import io.footfall.testdata.cluster.Program;
import io.footfall.testdata.events.EventTraffic;
import io.footfall.testdata.events.StarRows;
import io.footfall.testdata.events.TrackedEvent;
import io.footfall.testdata.hive.RemoteMetastore;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Traffic;
import io.footfall.testdata.traffic.Visit;
import io.footfall.transforms.lock.WriteLock;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * One warehouse's first days on a cluster, in order. Its tables and password files are on HDFS, and
 * only a {@code spark.hadoop.*} setting names its metastore. Whoever submits is not the user that
 * YARN's containers run as.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class YarnIT {
  private static final String CLIENT_MODE = "--master yarn --num-executors 2";
  private static final String SUBMITTER = "etl";
  private static final String WITH_SETTINGS = "--files footfall.yaml --num-executors 1";

  @TempDir static java.nio.file.Path directory;
  private static Gateway gateway;
  private static MiniDFSCluster hdfs;
  private static MiniYARNCluster yarn;
  private static RemoteMetastore metastore;
  private static Databases databases;
  private static Path warehouse;
  private static List<Visit> lastDay;

  @BeforeAll
  static void start() throws IOException {
    gateway = new Gateway(directory);
    hdfs = Hadoop.hdfs(directory, Map.of());
    yarn = Hadoop.yarn(hdfs, gateway.configuration(), Map.of());
    hdfs.getFileSystem().setOwner(new Path("/"), SUBMITTER, null);
    Files.writeString(
        gateway.configuration().resolve("spark-env.sh"), "HADOOP_USER_NAME=" + SUBMITTER);
    warehouse = new Path(hdfs.getURI() + "/warehouse");
    hdfs.getFileSystem().mkdirs(warehouse);
    hdfs.getFileSystem().setOwner(warehouse, SUBMITTER, null);
    metastore = RemoteMetastore.start(directory.resolve("metastore"), warehouse.toString());
    gateway.set("spark.hadoop.hive.metastore.uris", metastore.uri());
    gateway.set("spark.yarn.report.interval", "300ms");

    databases = Databases.create();
    savePassword("chat", databases.chat().password());
    savePassword("bi", databases.bi().password());
    Files.writeString(directory.resolve("footfall.yaml"), databases.settings("hdfs:///secrets"));
    LocalDate yesterday = LocalDate.now(ZoneId.of("Asia/Shanghai")).minusDays(1);
    Map<Boolean, List<Visit>> visits =
        Traffic.of(1, yesterday.minusDays(4), yesterday, 1000).stream()
            .collect(partitioningBy(visit -> visit.day().equals(yesterday)));
    ChatTables.insert(databases.chat(), visits.get(false));
    lastDay = visits.get(true);
  }

  private static void savePassword(String name, String password) throws IOException {
    Storage.write(
        new Path(hdfs.getURI() + "/secrets/" + name + ".password"), password.getBytes(UTF_8));
  }

  @AfterAll
  static void stop() throws IOException {
    try (var _ = hdfs;
        var _ = yarn;
        var _ = metastore) {
      // Closes those that started, last first.
    }
  }

  @Test
  @Order(1)
  void checkTriesEverythingAndChangesNothing() throws Exception {
    gateway
        .submitToYarn(WITH_SETTINGS, "check")
        .waitForExit()
        .exits(
            0,
            "Spark 4.3",
            "user etl, without Kerberos",
            "workers reach database chat",
            "workers reach database bi",
            "warehouse " + warehouse);

    assertThat(Storage.list(warehouse)).isEmpty();
  }

  @Test
  @Order(2)
  void fullLoadInClientModeSurvivesExecutorLoss() throws Exception {
    Program load = gateway.submit(CLIENT_MODE, "visits --all");
    Path written = new Path(warehouse, "*/*/_footfall/*/work/*");
    while (load.isAlive() && hdfs.getFileSystem().globStatus(written).length == 0) {
      Thread.sleep(20);
    }
    // One executor is now writing files, from shuffle output that is lost with it.
    ProcessHandle.current()
        .descendants()
        .filter(child -> child.info().command().orElse("").endsWith("java"))
        .filter(child -> child.info().commandLine().orElse("").contains("--executor-id"))
        .forEach(ProcessHandle::destroyForcibly);

    load.waitForExit().exits(0, "Done in");

    assertThat(gateway.events()).anyMatch(event -> event.contains("ExecutorLostFailure"));
    assertThat(databases.findCountDifferences()).isEmpty();
  }

  @Test
  @Order(3)
  void nightlyRunInClusterModeReportsToTheSubmitter() throws Exception {
    ChatTables.insert(databases.chat(), lastDay);

    Program.ExitResult nightlyRun =
        gateway.submitToYarn(WITH_SETTINGS, "run --json").waitForExit().exits(0);

    JsonNode summary = new ObjectMapper().readTree(nightlyRun.out());
    assertThat(summary.path("status").asText()).isEqualTo("ok");
    assertThat(databases.findCountDifferences()).isEmpty();
    assertThat(lastApplication().getFinalApplicationStatus())
        .isEqualTo(FinalApplicationStatus.SUCCEEDED);
    assertThat(gateway.events()).noneMatch(event -> event.contains(databases.bi().password()));
    assertThat(RemoteIterators.toList(hdfs.getFileSystem().listFiles(warehouse, true)))
        .extracting(FileStatus::getOwner)
        .containsOnly(SUBMITTER);
  }

  @Test
  @Order(4)
  void aFailureInClusterModeKeepsItsExitCodeAndIsNotRunAgain() throws Exception {
    try (var _ = WriteLock.tryAcquire(new Path(warehouse, "_footfall")).orElseThrow()) {
      gateway.submitToYarn(WITH_SETTINGS, "run").waitForExit().exits(5, "Another run is writing");
    }

    RMApp application = lastApplication();
    assertThat(application.getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.FAILED);
    assertThat(application.getAppAttempts()).hasSize(1);
    assertThat(application.getDiagnostics()).contains("exit code 5", "Another run is writing");
    try (var logs = Files.walk(yarn.getTestWorkDir().toPath())) {
      assertThat(logs).anyMatch(log -> log.endsWith("footfall.log"));
    }
  }

  private static RMApp lastApplication() {
    return yarn.getResourceManager().getRMContext().getRMApps().values().stream()
        .max(Comparator.comparing(RMApp::getApplicationId))
        .orElseThrow();
  }

  @Test
  @Order(5)
  void eventsAreReadFromHdfsAndTheirTextTableIsReplacedThere() throws Exception {
    LocalDate day = LocalDate.of(2019, 7, 1);
    EventTraffic traffic = new EventTraffic(1, day.minusDays(1), day, 100);
    String lines = traffic.toList().stream().map(TrackedEvent::line).collect(joining("\n"));
    Storage.write(new Path(hdfs.getURI() + "/logs/a.log"), lines.getBytes(UTF_8));
    Files.writeString(
        directory.resolve("footfall.yaml"),
        "events: {target: bi, logs: 'hdfs:///logs/*.log'}\n",
        StandardOpenOption.APPEND);

    gateway.submit("--master local[2]", "events --all").waitForExit().exits(0);

    assertThat(StarRows.in(databases.bi())).isEqualTo(StarRows.of(traffic.toList()));
    byte[] copy = Storage.read(new Path(warehouse, "web_events.db/stats_view_depth/000000_0"));
    assertThat(new String(copy, UTF_8))
        .hasLineCount(databases.bi().query("SELECT * FROM stats_view_depth").size());
  }

  @Test
  @Order(6)
  void appLogsAndTablesMoveThroughHdfs() throws Exception {
    String line = new AppTraffic(1, LocalDate.of(2020, 4, 3)).startLine();
    Storage.write(
        new Path(hdfs.getURI() + "/app/topic_start/2020-04-03/a.lzo"),
        Lzop.run(line.getBytes(UTF_8)));
    Files.writeString(
        directory.resolve("footfall.yaml"),
        "applogs: {root: 'hdfs:///app'}\n",
        StandardOpenOption.APPEND);
    TestDatabase bi = databases.bi();
    bi.execute("CREATE TABLE starts (event_name TEXT, dt DATE)");
    String account =
        " --connect %s --username %s --password-file /secrets/bi.password --table starts"
            .formatted(bi.url(), bi.user());

    gateway.submit(CLIENT_MODE, "applogs --all").waitForExit().exits(0);
    gateway
        .submit(
            CLIENT_MODE,
            "export"
                + account
                + " --columns event_name,dt --hcatalog-database gmall --hcatalog-table dwd_base_start_log")
        .waitForExit()
        .exits(0);
    Path copy = new Path(hdfs.getURI() + "/copy");
    FileSystem files = Storage.of(copy);
    files.mkdirs(copy, new FsPermission("750"));
    UserGroupInformation.createUserForTesting(SUBMITTER, new String[] {"analysts"});
    files.setOwner(copy, SUBMITTER, "analysts");
    files.modifyAclEntries(copy, AclEntry.parseAclSpec("user:auditor:r-x", true));
    AclStatus privileges = files.getAclStatus(copy);
    gateway
        .submit("--master local", "import" + account + " --delete-target-dir --target-dir /copy")
        .waitForExit()
        .exits(0);

    assertThat(files.getAclStatus(copy)).isEqualTo(privileges);
    assertThat(files.getFileStatus(copy).getPermission().toOctal()).isEqualTo((short) 750);
    assertThat(Storage.read(Storage.dataFiles(copy).get(0).getPath()))
        .asString(UTF_8)
        .isEqualTo("start,2020-04-03\n");
  }

  @Test
  @Order(7)
  void checkFindsThatAnotherUserCantWriteToTheWarehouse() throws Exception {
    Files.writeString(
        gateway.configuration().resolve("spark-env.sh"), "export HADOOP_USER_NAME=guest");

    gateway.submit("--master local", "check").waitForExit().exits(4, "Permission denied", "guest");
  }
}
