package io.footfall.transforms;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.count.CountDistinct;
import io.footfall.transforms.count.Cube;
import io.footfall.transforms.count.Cube.Grouping;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.PublishPartitions;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.hive.TableBrowser;
import io.footfall.transforms.hive.Warehouse;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.join.Join;
import io.footfall.transforms.join.Joined;
import io.footfall.transforms.read.KeyRanges;
import io.footfall.transforms.read.Range;
import io.footfall.transforms.read.ReadTables;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.testing.Databases;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import io.footfall.transforms.time.WallTimes;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.SaveWriteResult;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.TestPipelineExtension;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(TestPipelineExtension.class)
class CompositionTest {
  private static final List<Field> CHATS =
      List.of(Field.bigint("id", ""), Field.string("sid", ""), Field.string("create_time", ""));
  private static final List<Field> TEXTS =
      List.of(Field.bigint("id", ""), Field.string("page", ""));
  private static final Cube CUBE =
      new Cube("hour", Set.of(Grain.MONTH), List.of("sid"), List.of(Grouping.by("page")));
  private static final HiveTable VISITORS =
      new HiveTable(
          "site",
          "visitors",
          "Visitors by page",
          List.of(Field.string("page", ""), Field.integer("visitors", "")),
          List.of(Field.string("month", "")),
          CompressionKind.SNAPPY,
          false);

  @Test
  void onePipelineMatchesTheDatabasesOwnCounts(TestPipeline pipeline, @TempDir Path directory)
      throws IOException {
    TestDatabase site = SqlServer.shared().createDatabase();
    site.execute(
        "CREATE TABLE chats (id INT PRIMARY KEY) SELECT seq AS id, CONCAT('v', seq * seq % 401) AS sid, TIMESTAMP '2019-07-01 00:00:00' + INTERVAL seq HOUR AS create_time FROM seq_1_to_1000",
        "CREATE TABLE texts (id INT PRIMARY KEY) SELECT seq AS id, CONCAT('/', seq % 7) AS page FROM seq_1_to_1200_step_2");
    Period july = Grain.MONTH.of(LocalDate.of(2019, 7, 1));
    Database database = Databases.of(site);
    var writeResult = Warehouse.rootOf(directory.resolve("write-result"));

    try (Warehouse warehouse = Warehouse.embedded(directory)) {
      StoredTable table = warehouse.open(VISITORS);
      TableFormat format = table.format();
      pipeline
          .apply("Read", ReadTables.inRanges(database, ranges(database), ZoneOffset.UTC))
          .apply(
              "Join", Join.on("id", new Join.Side("chats", CHATS), new Join.Side("texts", TEXTS)))
          .apply(
              "Enrich",
              MapElements.into(TypeDescriptor.of(Block.class)).via(CompositionTest::enrich))
          .apply("Count", CountDistinct.of(CUBE, List.of(july)))
          .apply(
              "Name columns",
              MapElements.into(TypeDescriptor.of(BufferedWriteTask.class))
                  .via(counts -> toWriteTask(counts, format)))
          .apply("Write", WriteFiles.create())
          .apply(SaveWriteResult.to(writeResult));
      pipeline.run().waitUntilFinish();
      table.stage(
          List.of("2019-07"),
          WriteResult.read(writeResult),
          new Lineage("", true, new TreeSet<>()));
      new PublishPartitions(warehouse, (_, _) -> {}).publish(table);

      List<List<String>> stored = new ArrayList<>();
      new TableBrowser(warehouse, "site.visitors")
          .forRows(
              100,
              row -> stored.add(row.stream().map(value -> Objects.toString(value, null)).toList()));
      assertThat(stored)
          .hasSize(8)
          .containsExactlyInAnyOrderElementsOf(
              site.query(
                  "SELECT page, COUNT(DISTINCT sid), '2019-07' FROM chats LEFT JOIN texts USING (id) WHERE create_time < '2019-08-01' GROUP BY page"));
    }
  }

  private static List<Range> ranges(Database database) {
    List<String> conditions =
        database.call(session ->
            KeyRanges.plan(
                session,
                List.of(
                    SqlTable.find(session, "chats").orElseThrow(),
                    SqlTable.find(session, "texts").orElseThrow()),
                "id",
                200));
    return conditions.stream()
        .flatMap(ids ->
            Stream.of(
                new Range("chats", ids, "chats", CHATS, ids),
                new Range("texts", ids, "texts", TEXTS, ids)))
        .toList();
  }

  private static Block enrich(Joined joined) {
    Block chats = joined.left();
    return chats
        .with("hour", WallTimes.seconds(chats.text("create_time")).map(seconds -> seconds / 3600))
        .with(
            "page",
            joined.right().text("page").select(joined.matchesOf(chats.rowsWhere(row -> true))));
  }

  private static BufferedWriteTask toWriteTask(Batch counts, TableFormat format) {
    BufferedWriteTask.Builder writeTask = new BufferedWriteTask.Builder(counts.group());
    writeTask.add(
        format,
        List.of("2019-07"),
        counts.rows().with("visitors", counts.rows().column(Cube.countOf("sid"))));
    return writeTask.build();
  }
}
