package io.footfall.transforms.export;

import static io.footfall.transforms.sql.Expressions.allOf;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.texts;

import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.TableDefinition;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Operator;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Deletes the rows of {@code periods}, and inserts the staged rows. */
public record Replace(ResultTable table, List<Replacement> periods) implements Change {

  @Override
  public List<Loads.Load> loads() {
    return periods.stream().map(Replacement::load).toList();
  }

  @Override
  public TableDefinition definition() {
    return table.defineManaged();
  }

  @Override
  public Map<String, Set<String>> indexed() {
    Map<String, Set<String>> indexed = new TreeMap<>();
    for (Replacement period : periods) {
      period
          .indexed()
          .forEach((column, values) ->
              indexed.computeIfAbsent(column, _ -> new TreeSet<>()).addAll(values));
    }
    return indexed;
  }

  /** The condition that selects the rows of {@link #periods} in {@code existing}. */
  public Expression rowsIn(SqlTable existing) {
    List<Expression> keys =
        periods.stream()
            .flatMap(period -> period.keys().stream())
            .map(key -> Operator.ROW.apply(texts(key)))
            .toList();
    List<Expression> conditions = new ArrayList<>();
    conditions.add(Operator.ROW.apply(columns(table.periodKey())).in(keys));
    // Other programs may format the indexed columns differently, so only the period key finds their
    // rows.
    if (ResultTable.isManaged(existing)) {
      indexed().forEach((name, values) -> conditions.add(column(name).inTexts(values)));
    }
    return allOf(conditions);
  }

  @Override
  public void apply(Session session, SqlTable existing, String staging) throws SQLException {
    session.execute(new SqlStatement.Delete(table.name(), rowsIn(existing)));
    Select stagedRows = Select.from(staging).select(columns(table.columns()));
    Export.checkRowCount(
        session,
        this,
        session.execute(new SqlStatement.InsertSelect(table.name(), table.columns(), stagedRows)));
  }
}
