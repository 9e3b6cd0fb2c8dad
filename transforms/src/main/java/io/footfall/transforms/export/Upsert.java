package io.footfall.transforms.export;

import static io.footfall.transforms.sql.Expressions.allOf;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.equalColumns;
import static io.footfall.transforms.sql.Expressions.number;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.TableDefinition;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Updates the measures of existing rows of a fact table, and inserts the other staged rows. No row
 * is deleted: a row in {@code scope} that is not staged gets zeros.
 *
 * @param scope for at least one key column, the ids whose rows the staged rows supersede
 */
public record Upsert(FactTable facts, Map<String, Set<Long>> scope, List<Loads.Load> loads)
    implements Change {
  private static final String FACT = "fact";
  private static final String STAGED = "staged";

  public Upsert {
    if (scope.isEmpty()) {
      throw new IllegalArgumentException(
          "scope must name at least one key column of " + facts.name());
    }
  }

  @Override
  public ResultTable table() {
    return facts.columns();
  }

  @Override
  public TableDefinition definition() {
    return table().define(facts.name(), facts.comment()).withPrimaryKey(Field.names(facts.keys()));
  }

  @Override
  public Map<String, Set<String>> indexed() {
    return Map.of();
  }

  /** Requires no unique key, which an existing table may lack. */
  @Override
  public void apply(Session session, SqlTable existing, String staging) throws SQLException {
    Export.checkRowCount(session, this, session.countRows(Select.from(staging)));
    Relation.Table fact = Relation.table(facts.name(), FACT);
    Relation staged = Relation.table(staging, STAGED);
    List<String> keys = Field.names(facts.keys());
    List<String> measures = Field.names(facts.measures());
    Expression sameKey = equalColumns(FACT, STAGED, keys);
    Expression inScope =
        allOf(
            scope.entrySet().stream()
                .map(ids ->
                    column(ids.getKey())
                        .in(ids.getValue().stream().map(Expressions::number).toList()))
                .toList());
    session.execute(
        new SqlStatement.Update(
            fact, null, inScope, measures, Collections.nCopies(measures.size(), number(0))));
    session.execute(
        new SqlStatement.Update(fact, staged, sameKey, measures, columns(STAGED, measures)));
    Select newRows =
        Select.from(staged)
            .leftJoin(fact, sameKey)
            .where(column(FACT, keys.getFirst()).isNull())
            .select(columns(STAGED, table().columns()));
    session.execute(new SqlStatement.InsertSelect(facts.name(), table().columns(), newRows));
  }
}
