package io.footfall.pipeline.settings;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.time.Grain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One block under {@code cubes}. The names of columns are in lower case.
 *
 * @param grains from the finest
 * @param distinct for each count, in the order of the result's columns, the column that it counts
 * @param by the groupings, of which an empty one is the total
 * @param database the Hive database of the results
 * @param table their table, there and in the target
 * @param places the position in the file of each key, and of each source column
 */
public record CubeSettings(
    String name,
    Source from,
    String time,
    Set<Grain> grains,
    Map<String, String> distinct,
    List<List<String>> by,
    String database,
    String table,
    Database target,
    Places places) {

  /** The table that is counted. */
  public sealed interface Source {
    /** Identifies the counted rows. It excludes the server's address, which may change. */
    String rows();

    /** A table or view, and the SQL predicate that filters its rows. */
    record MySql(Database database, String table, Optional<String> where) implements Source {
      @Override
      public String rows() {
        return table + where.map(sql -> " where " + sql).orElse("");
      }
    }

    /** A table of the warehouse. */
    record Hive(String database, String table) implements Source {
      @Override
      public String rows() {
        return database + "." + table;
      }
    }
  }

  /** An error, with its line number, that is detected only after reading the source's schema. */
  public record Places(Map<String, String> ofKeys, Map<String, String> ofColumns) {
    public FootfallException mistakeIn(String key, String what) {
      return ErrorCode.INVALID_SETTING.toException("%s %s.", ofKeys.getOrDefault(key, key), what);
    }

    public FootfallException mistakeInColumn(String column, String what) {
      return ErrorCode.INVALID_SETTING.toException(
          "%s names %s, %s.", ofColumns.getOrDefault(column, ""), column, what);
    }
  }

  /** Every column that is grouped by, in the order of the result's columns. */
  public List<String> dimensions() {
    return by.stream().flatMap(List::stream).distinct().toList();
  }

  /** The Hive table that keeps what the cube needs of each row. */
  public String detailTable() {
    return table + "_detail";
  }
}
