package io.footfall.transforms.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes a table. */
public sealed interface SqlStatement {
  /** Inserts the result of {@code rows}. */
  record InsertSelect(String table, List<String> columns, Select rows) implements SqlStatement {}

  /** Inserts {@code rows}. */
  record InsertValues(String table, List<String> columns, List<List<Expression>> rows)
      implements SqlStatement {}

  /** Inserts {@code rows}, each replacing the row with an equal {@code primaryKey}. */
  record ReplaceValues(
      String table, List<String> primaryKey, List<String> columns, List<List<Expression>> rows)
      implements SqlStatement {}

  /**
   * Assigns {@code values} to {@code columns} in the rows of {@code target} that satisfy {@code
   * condition}.
   *
   * @param source a second relation that {@code condition} and {@code values} may refer to
   */
  record Update(
      Relation.Table target,
      @Nullable Relation source,
      Expression condition,
      List<String> columns,
      List<Expression> values)
      implements SqlStatement {}

  /** Deletes the rows that satisfy {@code condition}. */
  record Delete(String table, Expression condition) implements SqlStatement {}

  /** Drops {@code table} if it exists. */
  record DropTable(String table) implements SqlStatement {}
}
