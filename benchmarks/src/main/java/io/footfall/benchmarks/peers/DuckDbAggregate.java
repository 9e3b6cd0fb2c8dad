package io.footfall.benchmarks.peers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * The 40 statements in DuckDB. Its arguments are the Parquet directories of DWD and DWS. Loading
 * DWD once beats scanning its files for each statement, and the statements beat {@code GROUPING
 * SETS}.
 */
public final class DuckDbAggregate {
  private DuckDbAggregate() {}

  public static void main(String[] args) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      sql.execute("SET temp_directory = '%s/spill'".formatted(args[1]));
      sql.execute("SET preserve_insertion_order = false");
      sql.execute("SET partitioned_write_max_open_files = 1000");
      sql.execute(
          """
          CREATE TABLE detail AS SELECT %s FROM read_parquet(
            '%s/**/*.parquet', hive_partitioning = true, hive_types_autocast = false)\
          """
              .formatted(Summary.INPUT, args[0]));
      for (Summary summary : Summary.BOTH) {
        String table = summary.table();
        List<String> selects = summary.selects("detail");
        sql.execute("CREATE TABLE %s AS %s".formatted(table, selects.get(0)));
        for (String select : selects.subList(1, selects.size())) {
          sql.execute("INSERT INTO %s %s".formatted(table, select));
        }
        sql.execute(
            "COPY %s TO '%s/%1$s' (FORMAT parquet, COMPRESSION snappy, PARTITION_BY (%s))"
                .formatted(table, args[1], Summary.PARTITIONS));
      }
    }
  }
}
