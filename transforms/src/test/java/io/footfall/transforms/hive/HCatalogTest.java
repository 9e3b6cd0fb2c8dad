package io.footfall.transforms.hive;

import static io.footfall.transforms.failure.ErrorCode.CORRUPT_FILE;
import static io.footfall.transforms.failure.ErrorCode.INCOMPATIBLE_TABLE;
import static io.footfall.transforms.failure.ErrorCode.ROW_COUNT_MISMATCH;
import static io.footfall.transforms.failure.FootfallException.Kind.REFUSED;
import static io.footfall.transforms.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.table.StorageClauses;
import io.footfall.transforms.table.StorageSpec;
import io.footfall.transforms.write.SaveWriteResult;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.values.PCollection;
import org.apache.orc.CompressionKind;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes and reads tables through HCatalogIO, on DirectRunner with an embedded metastore. */
class HCatalogTest {
  private static final String BY_DAY = "partitioned by (day string) ";
  private static final List<String> MONDAY = List.of("mon");
  private static final List<String> TUESDAY = List.of("tue");
  private static final List<Field> ORDER_COLUMNS = parseColumns("id bigint", "item string");

  @TempDir static Path directory;
  private static Warehouse warehouse;

  private final List<String> pipelineTitles = new ArrayList<>();

  @BeforeAll
  static void openWarehouse() throws IOException {
    warehouse = Warehouse.embedded(Files.createDirectory(directory.resolve("a ware%20house")));
  }

  @AfterAll
  static void closeWarehouse() throws IOException {
    warehouse.close();
  }

  @BeforeEach
  void recordPipelines() {
    warehouse.configureHCatalog(
        (title, tasks, steps) -> {
          pipelineTitles.add(title);
          PipelineLauncher.onDefaultRunner().run(title, tasks, steps);
        },
        OrcWriterKind.HCATALOG);
  }

  @ParameterizedTest
  @CsvSource({"rcfile, RCF", "sequencefile, SEQ", "avro, Obj", "orc, ORC"})
  void everyPrimitiveTypeRoundTrips(String format, String magic) throws IOException {
    List<Field> columns =
        parseColumns(
            "a int",
            "b bigint",
            "c float",
            "d double",
            "e boolean",
            "f decimal(9,2)",
            "g string",
            "h varchar(5)",
            "i char(4)",
            "j binary",
            "k date",
            "l timestamp");
    List<Object> values =
        List.of(
            -7L,
            Long.MAX_VALUE,
            "1.1",
            "2.0E-300",
            "true",
            "-0.50",
            "北京😀",
            "abc",
            "ab",
            "xyz",
            "1000-01-01",
            "2019-07-01 23:59:59.125");
    List<Object> nulls = Arrays.asList(new Object[columns.size()]);
    StoredTable table = openTable(columns, "stored as " + format);

    publish(table, writeFile(table, "task", List.of(), List.of(values, nulls)));

    assertThat(readRows(table)).containsExactly(values, nulls);
    assertThat(listFiles(table, List.of()))
        .singleElement()
        .satisfies(file ->
            assertThat(new String(Storage.read(file.path()), 0, 3, UTF_8)).isEqualTo(magic));
    assertThat(listStagingTables()).isEmpty();
  }

  @Test
  void announcedPartitionsAreWrittenInTheSamePipelineWithTheirTaskNames() throws IOException {
    StoredTable table = openTable(ORDER_COLUMNS, BY_DAY + "stored as orc");
    List<TaskCommitMessage> messages =
        List.of(
            writeOrder(table, "june", MONDAY, 1),
            writeOrder(table, "july", MONDAY, 2),
            writeOrder(table, "july", TUESDAY, 3));

    try (HCatalogWrite write =
        HCatalogWrite.open(Map.of(table, Set.of(MONDAY, TUESDAY)), Map.of(table, 2))) {
      publish(table, write.complete(runStage(write, messages)));
    }

    assertThat(pipelineTitles).isEmpty();
    assertThat(listStagingTables()).isEmpty();
    assertThat(readRows(table))
        .containsExactlyInAnyOrder(
            List.of(1L, "tea", "mon"), List.of(2L, "tea", "mon"), List.of(3L, "tea", "tue"));
    for (DataFile file : listFiles(table, MONDAY)) {
      try (Reader reader =
          OrcFile.createReader(
              file.path(),
              OrcFile.readerOptions(Storage.configuration()).filesystem(Storage.of(file.path())))) {
        assertThat(reader.getCompressionKind()).isEqualTo(CompressionKind.SNAPPY);
        assertThat(reader.getSchema().getFieldNames()).containsExactly("id", "item");
        assertThat(((IntegerColumnStatistics) reader.getStatistics()[1]).getSum())
            .isEqualTo(file.shard().orElseThrow().equals("june") ? 1 : 2);
      }
    }
    assertThat(listFiles(table, MONDAY))
        .extracting(file -> file.shard().orElseThrow())
        .containsExactlyInAnyOrder("june", "july");
    assertThat(warehouse.open(table.declared()).partitions()).allMatch(StoredPartition::isIntact);
  }

  @Test
  void anUnannouncedPartitionIsWrittenByAFurtherPipeline() throws IOException {
    StoredTable table = openTable(ORDER_COLUMNS, BY_DAY + "stored as orc");
    List<TaskCommitMessage> messages =
        List.of(writeOrder(table, "a", MONDAY, 1), writeOrder(table, "a", TUESDAY, 2));

    try (HCatalogWrite write = HCatalogWrite.open(Map.of(table, Set.of(TUESDAY)), Map.of())) {
      publish(table, write.complete(runStage(write, messages)));
    }

    assertThat(pipelineTitles).hasSize(1);
    assertThat(readRows(table))
        .containsExactlyInAnyOrder(List.of(1L, "tea", "mon"), List.of(2L, "tea", "tue"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "rcfile"})
  void rowsThatARetryDuplicatedAreWrittenAgain(String format) throws IOException {
    StoredTable table = openTable(ORDER_COLUMNS, BY_DAY + "stored as " + format);
    List<TaskCommitMessage> messages = List.of(writeOrder(table, "a", MONDAY, 1));

    try (HCatalogWrite write = HCatalogWrite.open(Map.of(table, Set.of(MONDAY)), Map.of())) {
      runStage(write, messages);
      publish(table, write.complete(runStage(write, messages)));
    }

    assertThat(pipelineTitles).filteredOn(title -> title.startsWith("Writing")).hasSize(1);
    assertThat(readRows(table)).containsExactly(List.of(1L, "tea", "mon"));
  }

  @Test
  void aRowCountThatNeverMatchesFails() throws IOException {
    warehouse.configureHCatalog(
        (title, tasks, steps) -> {
          PipelineLauncher.onDefaultRunner().run(title, tasks, steps);
          PipelineLauncher.onDefaultRunner().run(title, tasks, steps);
        },
        OrcWriterKind.HCATALOG);
    StoredTable table = openTable(ORDER_COLUMNS, BY_DAY + "stored as orc");

    assertFails(ROW_COUNT_MISMATCH, () -> publish(table, writeOrder(table, "a", MONDAY, 1)))
        .contains("day=mon");
    assertThat(listStagingTables()).isEmpty();
  }

  @Test
  void theNativeWriterLeavesOrcFilesUnchanged() throws IOException {
    warehouse.configureHCatalog(PipelineLauncher.onDefaultRunner(), OrcWriterKind.NATIVE);
    StoredTable table = openTable(ORDER_COLUMNS, BY_DAY + "stored as orc");
    WriteResult result = WriteResult.of(List.of(writeOrder(table, "a", MONDAY, 1)));

    try (HCatalogWrite write = HCatalogWrite.open(Map.of(table, Set.of(MONDAY)), Map.of())) {
      assertThat(listStagingTables()).isEmpty();
      assertThat(write.complete(result)).isSameAs(result);
    }
  }

  @Test
  void recoveryDropsTheStagingTablesOfAKilledRun() throws IOException {
    StoredTable table = openTable(ORDER_COLUMNS, BY_DAY + "stored as avro");
    var _ = HCatalogWrite.open(Map.of(table, Set.of(MONDAY)), Map.of());
    assertThat(listStagingTables()).hasSize(1);

    new PublishPartitions(warehouse, (_, _) -> {})
        .recover(Orders.openInNewRun(warehouse, table.declared()));

    assertThat(listStagingTables()).isEmpty();
    assertThat(Storage.list(table.runDirectory())).isEmpty();
  }

  @Test
  void aStagedPartitionIsReadableBeforeItIsPublished() throws IOException {
    StoredTable table = openTable(ORDER_COLUMNS, BY_DAY + "stored as rcfile");
    WriteResult result = WriteResult.of(List.of(writeOrder(table, "a", MONDAY, 1)));

    StoredPartition staged = table.stage(MONDAY, result, Orders.LINEAGE);

    assertThat(readRows(table, List.of(staged))).containsExactly(List.of(1L, "tea", "mon"));
  }

  @ParameterizedTest
  @CsvSource({"string, mon, tue", "string, 'a\"b''c', __HIVE_DEFAULT_PARTITION__", "int, 7, 8"})
  void aScanReadsOnlyItsPartition(String keyType, String first, String second) throws IOException {
    StoredTable table =
        openTable(ORDER_COLUMNS, "partitioned by (day " + keyType + ") stored as rcfile");
    publish(
        table,
        writeOrder(table, "a", List.of(first), 1),
        writeOrder(table, "a", List.of(second), 2));
    StoredTable reopened = reopenTable(table);

    assertThat(readRows(reopened, List.of(reopened.partition(List.of(first)).orElseThrow())))
        .containsExactly(List.of(1L, "tea", first));
    assertThat(readRows(reopened, reopened.partitions()))
        .extracting(List::getFirst)
        .containsExactlyInAnyOrder(1L, 2L);
  }

  @Test
  void tablePropertiesApplyAndNestedColumnsAreNull() throws IOException {
    StoredTable table =
        openTable(
            parseColumns("id bigint", "item string", "tags array<string>"),
            "row format delimited fields terminated by '|' stored as textfile"
                + " tblproperties ('serialization.null.format'='nil')");
    publish(table, writeFile(table, "a", List.of(), List.of(Arrays.asList(1L, null))));
    StoredTable reopened = reopenTable(table);

    assertThat(Storage.read(listFiles(table, List.of()).getFirst().path()))
        .asString(UTF_8)
        .isEqualTo("1|nil|nil\n");
    assertThat(
            ReadFiles.read(
                    ScanTask.planSplits(reopened, ORDER_COLUMNS, reopened.partitions()).getFirst())
                .rows()
                .rows())
        .containsExactly(Arrays.asList(1L, null));
    assertFails(REFUSED, () -> readRows(table)).contains("tags");
  }

  @ParameterizedTest
  @CsvSource({
    "sequencefile, string, '\\N'",
    "sequencefile, string, 'a\u0001b'",
    "avro, date, 1582-10-10",
    "rcfile, timestamp, 1582-10-10 00:00:00"
  })
  void aValueThatTheFormatWouldCorruptIsRefused(String format, String type, String value)
      throws IOException {
    StoredTable table = openTable(parseColumns("v " + type), "stored as " + format);

    assertFails(REFUSED, () -> writeFile(table, "a", List.of(), List.of(List.of(value))))
        .contains(" v ");
  }

  @Test
  void rowsThatExceedOneBatchAreWrittenToSeveralFiles() throws IOException {
    StoredTable table = openTable(ORDER_COLUMNS, "stored as rcfile");
    List<List<Object>> rows =
        LongStream.range(0, 40)
            .mapToObj(id -> List.<Object>of(id, id + "x".repeat(1 << 20)))
            .toList();

    publish(table, writeFile(table, "a", List.of(), rows));

    assertThat(listFiles(table, List.of())).hasSize(2);
    assertThat(readRows(table))
        .extracting(List::getFirst)
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 40).boxed().toList());
  }

  @Test
  void aRowThatTheSerDeRejectsIsRefusedNotSkipped() throws IOException {
    StorageSpec json =
        new StorageSpec(
            "org.apache.hadoop.mapred.TextInputFormat",
            "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
            "org.apache.hive.hcatalog.data.JsonSerDe",
            Map.of(),
            Map.of(),
            "");
    StoredTable table =
        warehouse.open(
            new HiveTable("shop", "json_orders", "", ORDER_COLUMNS, List.of(), json, false));
    publish(table, writeOrder(table, "a", List.of(), 1));
    assertThat(readRows(table)).containsExactly(List.of(1L, "tea"));

    Storage.write(table.directory().suffix("/000000_0"), "not JSON\n".getBytes(UTF_8));

    assertFails(CORRUPT_FILE, () -> readRows(table)).contains("shop.json_orders");
  }

  @Test
  void aLocationThatHCatalogWouldSkipIsRefused() throws IOException {
    StoredTable table = openTable(ORDER_COLUMNS, BY_DAY + "stored as rcfile");
    publish(table, writeOrder(table, "a", List.of("a,b"), 1));

    assertFails(INCOMPATIBLE_TABLE, () -> readRows(table)).contains("day=a,b");
  }

  private static List<Field> parseColumns(String... definitions) {
    return Stream.of(definitions)
        .map(definition -> definition.split(" ", 2))
        .map(parts -> new Field(parts[0], Field.Type.of(parts[1]), ""))
        .toList();
  }

  private static StoredTable openTable(List<Field> columns, String clauses) throws IOException {
    StorageClauses parsed = StorageClauses.parse(clauses);
    String name = "t_" + Storage.uniqueName();
    return warehouse.open(
        new HiveTable(
            "shop", name, "", columns, parsed.partitionKeys(), parsed.storageSpec(), false));
  }

  private static StoredTable reopenTable(StoredTable table) {
    return warehouse.require("shop", table.declared().name());
  }

  private static TaskCommitMessage writeOrder(
      StoredTable table, String taskName, List<String> partition, long id) throws IOException {
    return writeFile(table, taskName, partition, List.of(List.of(id, "tea")));
  }

  private static TaskCommitMessage writeFile(
      StoredTable table, String taskName, List<String> partition, List<List<Object>> rows)
      throws IOException {
    TaskWriter writer = new TaskWriter(taskName);
    try (writer) {
      List<Field> fields = table.format().columns().subList(0, rows.getFirst().size());
      writer.add(table.format(), partition, Block.of(fields, rows));
    }
    return writer.commitMessage();
  }

  /** Runs {@code write} as the last stage of a pipeline, and checks that it forwards its input. */
  private static WriteResult runStage(HCatalogWrite write, List<TaskCommitMessage> messages)
      throws IOException {
    var output = Warehouse.rootOf(directory.resolve(Storage.uniqueName()));
    Pipeline pipeline = Pipeline.create();
    PCollection<TaskCommitMessage> forwarded = write.applyTo(pipeline.apply(Create.of(messages)));
    PAssert.that(forwarded.apply(Filter.by(message -> !message.files().isEmpty())))
        .containsInAnyOrder(messages);
    forwarded.apply(SaveWriteResult.to(output));
    pipeline.run().waitUntilFinish();
    return WriteResult.read(output);
  }

  private static void publish(StoredTable table, TaskCommitMessage... messages) throws IOException {
    publish(table, WriteResult.of(List.of(messages)));
  }

  private static void publish(StoredTable table, WriteResult result) throws IOException {
    result
        .partitions(table.format().table())
        .forEach(values -> table.stage(values, result, Orders.LINEAGE));
    new PublishPartitions(warehouse, (_, _) -> {}).publish(table);
    PublishPartitions.discardWork(table);
  }

  private static List<DataFile> listFiles(StoredTable table, List<String> partition) {
    return reopenTable(table).partition(partition).orElseThrow().files();
  }

  private static List<List<Object>> readRows(StoredTable table) {
    StoredTable reopened = reopenTable(table);
    return readRows(reopened, reopened.partitions());
  }

  private static List<List<Object>> readRows(StoredTable table, List<StoredPartition> partitions) {
    return ScanTask.planSplits(table, table.declared().fields(), partitions).stream()
        .flatMap(scan -> ReadFiles.read(scan).rows().rows().stream())
        .toList();
  }

  private static List<String> listStagingTables() {
    return warehouse
        .metastore()
        .call(client -> client.getTables("shop", StagingTable.NAME_PREFIX + "*"));
  }
}
