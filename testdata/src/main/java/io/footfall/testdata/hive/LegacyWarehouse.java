package io.footfall.testdata.hive;

import static java.util.stream.Collectors.joining;

import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.testdata.traffic.Visit;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A warehouse as the legacy scripts leave it, built by Hive itself. ODS partitions are named for
 * the day after their visits, DWD comes from an inner join and has a {@code LOCATION} of its own,
 * DWS has a file for each statement, and all ORC files call their columns {@code _col0} and so on.
 *
 * @param counts what DWS holds
 */
public record LegacyWarehouse(Layout layout, ResultTables counts) {
  /** Where DWD's files are, within the warehouse directory. */
  public static final String DETAIL_DIRECTORY = "moved/visit_detail";

  /** Builds an embedded warehouse and releases its lock. Visits without a time are omitted. */
  public static LegacyWarehouse build(
      Path warehouse, List<Visit> visits, Layout layout, ZoneId zone) {
    try (HiveSession hive = HiveSession.embedded(warehouse)) {
      LegacyScripts scripts = new LegacyScripts(hive, layout);
      scripts.prepare();
      scripts.extract(visits.stream().filter(visit -> visit.time().isPresent()).toList());
      scripts.enrich(zone, "file:" + warehouse.toAbsolutePath().resolve(DETAIL_DIRECTORY));
      scripts.aggregate();
      return new LegacyWarehouse(layout, hive.storedCounts(layout));
    }
  }

  /**
   * Creates and fills the result tables as they are commonly found: 32 characters of 3-byte {@code
   * utf8}, and no index. Longer values are cut, as a server in a lax mode has cut them.
   */
  public void exportNarrow(TestDatabase database) {
    export(database, "VARCHAR(32)", "utf8mb3", 32);
  }

  /** Creates and fills result tables that hold any value, still without an index. */
  public void exportWide(TestDatabase database) {
    export(database, "TEXT", "utf8mb4", Integer.MAX_VALUE);
  }

  private void export(TestDatabase database, String memberType, String characterSet, int width) {
    database.execute(
        definition(layout.visitTable(), layout.visitColumns(), memberType, characterSet),
        definition(layout.consultTable(), layout.consultColumns(), memberType, characterSet));
    database.insert(layout.visitTable(), layout.visitColumns(), truncate(counts.visits(), width));
    database.insert(
        layout.consultTable(), layout.consultColumns(), truncate(counts.consults(), width));
  }

  private static String definition(
      String table, List<String> columns, String memberType, String characterSet) {
    String typed =
        columns.stream()
            .map(column -> column + " " + type(column, memberType))
            .collect(joining(", "));
    return "CREATE TABLE %s (%s) CHARACTER SET %s".formatted(table, typed, characterSet);
  }

  private static String type(String column, String memberType) {
    return switch (column) {
      case "sid_total", "sessionid_total", "ip_total" -> "INT";
      case "area", "seo_source", "origin_channel", "from_url" -> memberType;
      default -> "VARCHAR(32)";
    };
  }

  private static List<List<@Nullable String>> truncate(
      List<List<@Nullable String>> rows, int width) {
    return rows.stream()
        .<List<@Nullable String>>map(
            row -> row.stream().<@Nullable String>map(value -> truncate(value, width)).toList())
        .toList();
  }

  private static @Nullable String truncate(@Nullable String value, int width) {
    return value == null || value.length() <= width ? value : value.substring(0, width);
  }
}
