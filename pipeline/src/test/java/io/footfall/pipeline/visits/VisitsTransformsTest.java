package io.footfall.pipeline.visits;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.pipeline.plan.ExecutionPlan;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.ChatTables;
import io.footfall.testdata.traffic.Visit;
import io.footfall.transforms.aggregate.AggregatePeriods;
import io.footfall.transforms.aggregate.ExportPeriods;
import io.footfall.transforms.aggregate.StageMarkers;
import io.footfall.transforms.aggregate.StagePartitions;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.export.Export;
import io.footfall.transforms.format.orc.OrcFiles;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Password;
import io.footfall.transforms.join.Joined;
import io.footfall.transforms.read.Range;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.RowCounter;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskCommitMessage;
import io.footfall.transforms.write.WriteResult;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each of the four transforms of {@link VisitsPipeline}, on DirectRunner. */
class VisitsTransformsTest {
  private static final LocalDate DAY = LocalDate.of(2019, 7, 1);
  private static final MonthlyTables JULY = new MonthlyTables(YearMonth.from(DAY));
  private static final GroupKey SPLIT = new VisitsSplit.SourceRange(JULY, 0);
  private static final Layout LAYOUT = Layout.QUARTERLY;
  private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
  private static final List<CountTable> COUNT_TABLES = CountTable.of("dws", LAYOUT);
  private static final VisitCounts COUNTS = new VisitCounts(LAYOUT, COUNT_TABLES);
  private static final Set<Period> PARTITIONS = Set.of(Grain.DAY.of(DAY), Grain.MONTH.of(DAY));

  private final Pipeline pipeline = Pipeline.create();

  @TempDir Path directory;

  @Test
  void extractJoinsEachChatRowToItsTextRow() {
    TestDatabase source = SqlServer.shared().createDatabase();
    ChatTables.insert(
        source,
        List.of(
            Visit.at(1, "2019-07-01 09:00:00").withSid("ann").withFromUrl("/a"),
            Visit.at(2, "2019-07-01 10:00:00").withSid("bo").withoutText()));
    List<Range> ranges =
        List.of(
            new Range(
                Columns.CHAT_SIDE, SPLIT, JULY.chat(), Columns.CHAT, Expressions.allOf(List.of())),
            new Range(
                Columns.TEXT_SIDE, SPLIT, JULY.text(), Columns.TEXT, Expressions.allOf(List.of())));

    PCollection<Joined> visits =
        pipeline.apply(new ExtractVisits(connect(source), ranges, ZONE, List.of()));

    PAssert.that(
            visits.apply(
                FlatMapElements.into(TypeDescriptors.strings())
                    .via(VisitsTransformsTest::describeVisits)))
        .containsInAnyOrder("[ann, /a]", "[bo, null]");
    pipeline.run().waitUntilFinish();
  }

  @Test
  void enrichWritesRejectsOrSkipsEachRow() {
    PCollection<TaskCommitMessage> messages = enrichVisits();

    PAssert.that(
            readRows(
                messages,
                getDetailFormat(),
                List.of(Columns.VISITOR, Layout.HOUR, Columns.PAGE, Columns.EPOCH)))
        .containsInAnyOrder(
            "[ann, 09, /a, 1561942800]",
            "[ann, 10, null, 1561946400]",
            "[bo, 10, null, 1561946400]");
    PAssert.that(
            readRows(
                messages, getFormat(Rejects.table("ods")), List.of(Field.string("position", ""))))
        .containsInAnyOrder("[id=5]");
    PAssert.thatSingleton(
            messages.apply(
                MapElements.into(TypeDescriptors.longs())
                    .via(message -> message.counters().get(RowCounter.SKIPPED))))
        .isEqualTo(1L);
    pipeline.run().waitUntilFinish();
  }

  @Test
  void aggregateCountsTheFilesOfTheStageBeforeIt() {
    PCollection<TaskCommitMessage> messages = aggregateVisits();

    List<Field> fields = List.of(Layout.TIME, Columns.TOTALS.getFirst());
    PAssert.that(
            readRows(messages, getFormat(COUNT_TABLES.getLast().hive()), fields)
                .apply(Distinct.create()))
        .containsInAnyOrder("[2019-07-01 10, 1]", "[2019-07-01, 1]", "[2019-07, 1]");
    // Each of the three rows is in one hour, one day and one month.
    Counter aggregatedRows = new AggregatePeriods.AggregatedRows("dws.visit_dws");
    PAssert.that(messages)
        .satisfies(all -> {
          assertThat(WriteResult.of(all).count(aggregatedRows)).isEqualTo(9);
          return null;
        });
    pipeline.run().waitUntilFinish();
  }

  @Test
  void exportStagesTheResultsAndForwardsTheMessages() {
    TestDatabase account = SqlServer.shared().createDatabase();
    Database database = connect(account);
    VisitsTarget target = new VisitsTarget(COUNT_TABLES.getFirst(), database);
    try (Export export = new Export(database, "run")) {
      ExportPeriods.Table table =
          target.prepareExport(
              database,
              export,
              declareRewritten(getFormat(COUNT_TABLES.getFirst().hive()), PARTITIONS));

      PCollection<TaskCommitMessage> messages =
          aggregateVisits().apply(new ExportPeriods(List.of(table), createMarkers()));

      PAssert.that(readRows(messages, getDetailFormat(), List.of(Columns.VISITOR)))
          .containsInAnyOrder("[ann]", "[ann]", "[bo]");
      pipeline.run().waitUntilFinish();
      String staging = account.query("SHOW TABLES").getFirst().getFirst();
      assertThat(
              account.query(
                  "SELECT CONCAT(time_str, ' = ', sid_total) FROM "
                      + staging
                      + " WHERE group_type = '5'"))
          .map(List::getFirst)
          .containsExactlyInAnyOrder(
              "2019-07-01 09 = 1", "2019-07-01 10 = 2", "2019-07-01 = 2", "2019-07 = 2");
    }
  }

  /**
   * Three visits of the day, of which bo's is a consultation; one of another day; one without a
   * time.
   */
  private PCollection<TaskCommitMessage> enrichVisits() {
    Block chats =
        createBlock(
            Columns.CHAT,
            List.of(
                Map.of("id", 1, "sid", "ann", "create_time", "2019-07-01 09:00:00"),
                Map.of("id", 2, "sid", "ann", "create_time", "2019-07-01 10:00:00"),
                Map.of("id", 3, "sid", "bo", "create_time", "2019-07-01 10:00:00", "msg_count", 2),
                Map.of("id", 4, "sid", "cy", "create_time", "2019-07-02 10:00:00"),
                Map.of("id", 5, "sid", "dee")));
    Block texts = createBlock(Columns.TEXT, List.of(Map.of("id", 1, "from_url", "/a")));
    NavigableSet<LocalDate> days = new TreeSet<>(Set.of(DAY));
    return pipeline
        .apply(Create.of(Joined.of(SPLIT, chats, texts, "id")))
        .apply(
            new EnrichVisits(
                Set.of(JULY.month()),
                new ExecutionPlan(days, days, new TreeSet<>(), new TreeSet<>()),
                getFormat(Rejects.table("ods")),
                null,
                new DetailRows(getDetailFormat(), LAYOUT, ZONE, false)));
  }

  private PCollection<TaskCommitMessage> aggregateVisits() {
    List<TableFormat> results =
        COUNT_TABLES.stream().map(table -> getFormat(table.hive())).toList();
    StagePartitions detail = declareRewritten(getDetailFormat(), Set.of(Grain.DAY.of(DAY)));
    return enrichVisits()
        .apply(new AggregatePeriods(COUNTS, detail, PARTITIONS, results, 2, createMarkers()));
  }

  private static StagePartitions declareRewritten(TableFormat table, Set<Period> partitions) {
    return new StagePartitions(
        table,
        partitions.stream()
            .collect(
                toMap(
                    partition -> partition,
                    partition ->
                        new PartitionFiles(LAYOUT.partitionValues(partition), List.of(), 0))),
        partitions);
  }

  private static PCollection<String> readRows(
      PCollection<TaskCommitMessage> messages, TableFormat table, List<Field> fields) {
    return messages.apply(
        "Read " + table.table(),
        FlatMapElements.into(TypeDescriptors.strings())
            .via((TaskCommitMessage message) ->
                message.files().stream()
                    .filter(file -> file.table().equals(table.table()))
                    .map(file ->
                        ScanTask.whole(
                            table.table(), SPLIT, table, fields, file.partition(), file.file()))
                    .flatMap(scan -> ReadFiles.read(scan).rows().rows().stream())
                    .map(Object::toString)
                    .toList()));
  }

  private static List<String> describeVisits(Joined joined) {
    Block pages =
        joined
            .right()
            .project(List.of("from_url"))
            .select(joined.matchesOf(joined.left().allRows()));
    return joined.left().project(List.of("sid")).with(pages).rows().stream()
        .map(Object::toString)
        .toList();
  }

  private static Block createBlock(List<Field> fields, List<Map<String, Object>> rows) {
    return Block.of(
        fields,
        rows.stream()
            .map(row -> fields.stream().map(field -> row.get(field.name())).toList())
            .toList());
  }

  private TableFormat getDetailFormat() {
    List<Field> columns = Columns.concat(Columns.VISIT, Columns.TEXTS, LAYOUT.timeColumns());
    return getFormat(
        new HiveTable(
            "dwd", "visits", "", columns, LAYOUT.partitionKeys(), CompressionKind.NONE, false));
  }

  private TableFormat getFormat(HiveTable table) {
    return new TableFormat(
        table.toString(),
        table.columns(),
        table.partitionKeys(),
        new OrcFiles(CompressionKind.NONE),
        "file:" + directory);
  }

  private StageMarkers createMarkers() {
    return new StageMarkers("file:" + directory.resolve("stages"));
  }

  private static Database connect(TestDatabase account) {
    return new Database(
        "test", account.url(), account.user(), Password.Typed.of(account.password()), 2);
  }
}
