package io.footfall.testdata.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.footfall.testdata.Directories;
import io.footfall.testdata.reference.CountingSql;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.traffic.SourceRows;
import io.footfall.testdata.traffic.Visit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The legacy Sqoop and Hive scripts, a method for each layer. */
record LegacyScripts(HiveSession hive, Layout layout) {
  private static final String DETAIL = "itcast_dwd.visit_consult_dwd";

  void prepare() {
    hive.execute(
        "SET hive.exec.dynamic.partition.mode=nonstrict",
        "SET hive.exec.max.dynamic.partitions.pernode=1000",
        // Hive would otherwise refuse to rename the columns of an ORC table.
        "SET hive.exec.schema.evolution=false",
        // Each of these would add a job, or a wait, to every statement.
        "SET hive.auto.convert.join=false",
        "SET hive.merge.mapfiles=false",
        "SET hive.stats.autogather=false",
        "CREATE DATABASE itcast_ods",
        "CREATE DATABASE itcast_dwd",
        "CREATE DATABASE itcast_dws");
  }

  void extract(List<Visit> visits) {
    List<String> chatColumns =
        SourceRows.CHAT_COLUMNS.stream()
            .map(column -> column.equals("user") ? "user_match" : column)
            .toList();
    extract(
        new LegacyTable("itcast_ods.web_chat_ems", concat(chatColumns, List.of("starts_time")), 1),
        visits.stream(),
        SourceRows::chat);
    extract(
        new LegacyTable(
            "itcast_ods.web_chat_text_ems",
            concat(SourceRows.TEXT_COLUMNS, List.of("start_time")),
            1),
        visits.stream().filter(Visit::hasText),
        SourceRows::text);
  }

  void enrich(ZoneId zone, String location) {
    List<String> columns =
        concat(
            List.of(
                "session_id",
                "sid",
                "create_time",
                "seo_source",
                "ip",
                "area",
                "msg_count",
                "origin_channel"),
            SourceRows.TEXT_COLUMNS.subList(1, SourceRows.TEXT_COLUMNS.size()),
            layout == Layout.MONTHLY ? List.of("hourinfo", "quarterinfo") : List.of("hourinfo"),
            layout.partitionColumns());
    Map<String, String> derived =
        Map.of(
            "create_time", "unix_timestamp(to_utc_timestamp(create_time, '" + zone + "'))",
            "msg_count", "coalesce(msg_count, 0)",
            "yearinfo", "substr(create_time, 1, 4)",
            "quarterinfo", "cast(quarter(create_time) AS STRING)",
            "monthinfo", "substr(create_time, 6, 2)",
            "dayinfo", "substr(create_time, 9, 2)",
            "hourinfo", "substr(create_time, 12, 2)");
    String join =
        """
        SELECT %s FROM itcast_ods.web_chat_ems c
        JOIN itcast_ods.web_chat_text_ems t ON c.id = t.id AND c.starts_time = t.start_time
        """
            .formatted(
                columns.stream()
                    .map(column -> derived.getOrDefault(column, column))
                    .collect(joining(", ")));
    fill(partitionedByTime(DETAIL, columns), "SNAPPY", location, List.of(join));
  }

  void aggregate() {
    CountingSql sql = new CountingSql(layout, DETAIL);
    fill(
        partitionedByTime("itcast_dws.visit_dws", layout.visitColumns()),
        "SNAPPY",
        "",
        sql.visits());
    fill(
        partitionedByTime("itcast_dws.consult_dws", layout.consultColumns()),
        "SNAPPY",
        "",
        sql.consults());
  }

  /** Replaces Sqoop, which ran on the following day. Base64 preserves any byte in a text file. */
  private void extract(
      LegacyTable table, Stream<Visit> visits, Function<Visit, List<@Nullable String>> row) {
    Path directory = Directories.createTemporary("import");
    try {
      Files.write(
          directory.resolve("rows"),
          visits
              .map(visit ->
                  encode(row.apply(visit)) + "," + encode(visit.day().plusDays(1).toString()))
              .toList());
      hive.execute(
          "CREATE EXTERNAL TABLE imported (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '%s'"
              .formatted(each(table, column -> column + " STRING"), directory.toUri()));
      String values =
          each(
              table,
              column ->
                  "cast(decode(unbase64(%s), 'UTF-8') AS %s)"
                      .formatted(column, table.type(column)));
      fill(table, "ZLIB", "", List.of("SELECT " + values + " FROM imported"));
      hive.execute("DROP TABLE imported");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Directories.delete(directory);
    }
  }

  private void fill(LegacyTable table, String codec, String location, List<String> selects) {
    hive.execute(table.create(codec, location));
    selects.forEach(select -> hive.execute(table.insert(select)));
    hive.execute(table.nameColumns());
  }

  private LegacyTable partitionedByTime(String name, List<String> columns) {
    return new LegacyTable(name, columns, layout.partitionColumns().size());
  }

  private static String each(LegacyTable table, Function<String, String> sql) {
    return table.columns().stream().map(sql).collect(joining(", "));
  }

  private static String encode(List<@Nullable String> row) {
    return row.stream().map(LegacyScripts::encode).collect(joining(","));
  }

  private static String encode(@Nullable String value) {
    return value == null ? "\\N" : Base64.getEncoder().encodeToString(value.getBytes(UTF_8));
  }

  @SafeVarargs
  private static List<String> concat(List<String>... parts) {
    return Stream.of(parts).flatMap(List::stream).toList();
  }
}
