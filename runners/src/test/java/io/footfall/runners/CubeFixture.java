package io.footfall.runners;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.PublishPartitions;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.hive.TableBrowser;
import io.footfall.transforms.hive.Warehouse;
import io.footfall.transforms.hive.WriteFiles;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.write.BufferedWriteTask;
import io.footfall.transforms.write.SaveWriteResult;
import io.footfall.transforms.write.WriteResult;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.jspecify.annotations.Nullable;

/**
 * A fixture with only the cube {@code orders}, its source in MySQL or Hive, and DuckDB to check it.
 */
final class CubeFixture implements AutoCloseable {
  private static final List<String> COLUMNS =
      List.of("created_at", "user_id", "device_id", "city", "channel");
  private static final DateTimeFormatter LOCAL_TIME_FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");

  final FootfallFixture fixture = SharedMetastore.createFixture();
  private final String id = fixture.prefix();
  final String database = "itcast_" + id;
  private List<String> grains = List.of();
  private Map<String, String> distinct = Map.of();
  private List<List<String>> by = List.of();

  record Order(
      @Nullable LocalDateTime time,
      @Nullable String user,
      @Nullable Long device,
      @Nullable String city,
      @Nullable Long channel) {
    static Order at(String time, String user, String city) {
      return new Order(LocalDateTime.parse(time), user, 1L, city, 1L);
    }

    List<@Nullable Object> values(TimeType times) {
      return Arrays.asList(time == null ? null : times.encode(time), user, device, city, channel);
    }
  }

  /** The column types that can encode a local time in Shanghai. */
  enum TimeType {
    DATETIME("DATETIME(3)"),
    SECONDS("INT"),
    TIMESTAMP("TIMESTAMP(3) NULL"),
    MILLISECONDS("BIGINT"),
    TEXT("VARCHAR(30)");

    private final String type;

    TimeType(String type) {
      this.type = type;
    }

    Object encode(LocalDateTime time) {
      return switch (this) {
        case DATETIME, TIMESTAMP, TEXT -> LOCAL_TIME_FORMAT.format(time);
        case SECONDS -> time.toEpochSecond(ZoneOffset.ofHours(8));
        case MILLISECONDS -> time.toInstant(ZoneOffset.ofHours(8)).toEpochMilli();
      };
    }
  }

  CubeFixture() {
    fixture.unset("visits.source").unset("visits.target").unset("visits.prefix");
    set("time", "created_at").set("into", database + ".counts").set("target", "bi");
  }

  CubeFixture set(String key, Object value) {
    fixture.set("cubes.orders." + key, value);
    return this;
  }

  String table(String name) {
    return database + "." + name;
  }

  void dropPartitions(String table, String text) {
    SharedMetastore.dropPartitions(fixture, id + "." + table, text);
  }

  CubeFixture count(List<String> grains, Map<String, String> distinct, List<List<String>> by) {
    this.grains = grains;
    this.distinct = new TreeMap<>(distinct);
    this.by = by;
    return set("grains", grains)
        .set("distinct", this.distinct.toString().replace("=", ": "))
        .set("by", by);
  }

  /**
   * Makes the source a table whose columns ignore letter case. It has an unpaid copy of each order.
   */
  void createMySqlSource(List<Order> orders, TimeType times, boolean hasKey) {
    fixture
        .chat()
        .execute(
            ("CREATE TABLE orders (%s status CHAR(4), Created_At %s, user_id VARCHAR(30), device_id BIGINT,"
                    + " city VARCHAR(30), channel BIGINT) CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci")
                .formatted(
                    hasKey ? "id INT AUTO_INCREMENT PRIMARY KEY," : "",
                    times == TimeType.TIMESTAMP ? TimeType.DATETIME.type : times.type));
    add(orders, times);
    fixture
        .chat()
        .execute(
            "SET time_zone = '+08:00'",
            "ALTER TABLE orders MODIFY Created_At " + times.type,
            "UPDATE orders SET status = 'paid'",
            "INSERT INTO orders (status, created_at, user_id, city) SELECT 'open', created_at, 'nobody', city FROM orders",
            "ALTER TABLE orders ALTER status SET DEFAULT 'paid'");
    set(
        "from",
        "{database: chat, table: orders, where: \"status = 'paid' OR status = '?\\\\\\\\' -- or else\"}");
  }

  void add(List<Order> orders, TimeType times) {
    fixture
        .chat()
        .insert(
            "orders",
            COLUMNS,
            orders.stream()
                .map(order ->
                    order.values(times).stream()
                        .<@Nullable String>map(value -> Objects.toString(value, null))
                        .toList())
                .toList());
  }

  /** Makes the source a Hive table, and writes or replaces some of its partitions. */
  void writeHiveSource(Map<String, List<Order>> partitions, TimeType times) throws IOException {
    List<Field> fields =
        List.of(
            times.type.endsWith("INT")
                ? Field.bigint("created_at", "")
                : Field.string("created_at", ""),
            Field.string("user_id", ""),
            Field.bigint("device_id", ""),
            Field.string("city", ""),
            Field.bigint("channel", ""));
    try (Warehouse warehouse = openWarehouse()) {
      StoredTable table =
          warehouse.open(
              new HiveTable(
                  database,
                  "orders",
                  "",
                  fields,
                  List.of(Field.string("batch", "")),
                  CompressionKind.NONE,
                  false));
      BufferedWriteTask.Builder shard = new BufferedWriteTask.Builder("orders");
      partitions.forEach((batch, orders) ->
          shard.add(
              table.format(),
              List.of(batch),
              Block.of(fields, orders.stream().map(order -> order.values(times)).toList())));
      Path writeResult = new Path(Warehouse.rootOf(fixture.directory()), warehouse.run());
      Pipeline pipeline = Pipeline.create();
      pipeline
          .apply(Create.of(shard.build()))
          .apply("Write files", WriteFiles.create())
          .apply(SaveWriteResult.to(writeResult));
      pipeline.run().waitUntilFinish();
      for (String batch : partitions.keySet()) {
        table.stage(
            List.of(batch), WriteResult.read(writeResult), new Lineage("", true, new TreeSet<>()));
      }
      new PublishPartitions(warehouse, (_, _) -> {}).publish(table);
    }
    set("from", "{hive: " + table("orders") + "}");
  }

  /** Asserts that MySQL and Hive both hold what DuckDB counts in some orders. */
  void assertCounts(List<Order> orders) throws SQLException, IOException {
    List<String> columns =
        new ArrayList<>(List.of("grain", "CAST(period_start AS CHAR)", "grouped_by"));
    columns.addAll(getDimensions());
    columns.addAll(distinct.keySet());
    columns.add("row_count");
    List<String> expected = sorted(countInDuckDb(orders));
    assertThat(sorted(fixture.bi().query("SELECT " + String.join(", ", columns) + " FROM counts")))
        .isNotEmpty()
        .isEqualTo(expected);
    assertThat(
            sorted(
                readStoredRows("counts").stream()
                    .map(row -> row.subList(0, row.size() - 1))
                    .toList()))
        .isEqualTo(expected);
  }

  List<List<@Nullable Object>> readStoredRows(String name) throws IOException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Warehouse warehouse = openWarehouse()) {
      new TableBrowser(warehouse, table(name)).forRows(Long.MAX_VALUE, rows::add);
    }
    return rows;
  }

  private Warehouse openWarehouse() {
    return Warehouse.remote(
        Optional.of(SharedMetastore.SERVER.uri()),
        Optional.of(Warehouse.rootOf(fixture.warehouse()).toString()),
        Retries.SHORT_BACKOFF);
  }

  private List<String> getDimensions() {
    return by.stream().flatMap(List::stream).distinct().toList();
  }

  private List<List<@Nullable String>> countInDuckDb(List<Order> orders) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(
          "CREATE TABLE orders (created_at TIMESTAMP, user_id TEXT, device_id BIGINT, city TEXT, channel BIGINT)");
      try (PreparedStatement insert =
          duck.prepareStatement("INSERT INTO orders VALUES (?, ?, ?, ?, ?)")) {
        for (Order order : orders) {
          for (int column = 0; column < COLUMNS.size(); column++) {
            insert.setObject(column + 1, order.values(TimeType.TEXT).get(column));
          }
          insert.execute();
        }
      }
      String union =
          grains.stream()
              .flatMap(grain -> by.stream().map(grouping -> buildQuery(grain, grouping)))
              .collect(joining(" UNION ALL "));
      try (ResultSet counts = statement.executeQuery(union)) {
        return TestDatabase.rowsOf(counts);
      }
    }
  }

  private String buildQuery(String grain, List<String> grouping) {
    StringJoiner select = new StringJoiner(", ");
    select.add(
        "'%1$s', strftime(date_trunc('%1$s', created_at), '%%Y-%%m-%%d %%H:%%M:%%S')"
            .formatted(grain));
    select.add("'" + String.join(",", grouping) + "'");
    getDimensions().forEach(name -> select.add(grouping.contains(name) ? name + "::TEXT" : "NULL"));
    distinct.values().forEach(column -> select.add("count(DISTINCT " + column + ")"));
    return "SELECT " + select + ", count(*) FROM orders WHERE created_at IS NOT NULL GROUP BY ALL";
  }

  private static List<String> sorted(List<? extends List<?>> rows) {
    return rows.stream()
        .map(row ->
            row.stream()
                .map(value -> value == null ? "NULL" : "'" + value + "'")
                .collect(joining(" ")))
        .sorted()
        .toList();
  }

  @Override
  public void close() {
    fixture.close();
  }
}
