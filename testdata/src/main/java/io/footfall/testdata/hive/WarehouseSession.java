package io.footfall.testdata.hive;

import io.footfall.testdata.reference.CountingSql;
import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.ResultTables;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An SQL engine on a warehouse, in a child JVM. An embedded metastore has one user at a time: close
 * the session before Footfall runs, and the other way round.
 */
public abstract sealed class WarehouseSession implements AutoCloseable
    permits HiveSession, SparkSql {
  private final ChildJvm child;

  WarehouseSession(Class<? extends ChildJvm.Service> engine, Map<String, String> settings) {
    child = new ChildJvm(engine, settings);
  }

  public void execute(String... sql) {
    for (String each : sql) {
      child.ask(each);
    }
  }

  /** The rows of a query, each value as text. */
  public List<List<@Nullable String>> query(String sql) {
    return child.ask(sql);
  }

  /** What the two DWS tables hold. */
  public ResultTables storedCounts(Layout layout) {
    return new ResultTables(
        query("SELECT " + String.join(", ", layout.visitColumns()) + " FROM itcast_dws.visit_dws"),
        query(
            "SELECT "
                + String.join(", ", layout.consultColumns())
                + " FROM itcast_dws.consult_dws"));
  }

  /** Recomputes the results from DWD with this engine's 40 statements. */
  public ResultTables recount(Layout layout) {
    CountingSql sql = new CountingSql(layout, "itcast_dwd.visit_consult_dwd");
    return new ResultTables(queryAll(sql.visits()), queryAll(sql.consults()));
  }

  @Override
  public void close() {
    child.close();
  }

  private List<List<@Nullable String>> queryAll(List<String> queries) {
    return queries.stream().flatMap(sql -> query(sql).stream()).toList();
  }
}
