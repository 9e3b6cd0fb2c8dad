package io.footfall.transforms.sql;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;

/** Renders the standard part of SQL. A dialect's subclass supplies the rest. */
public abstract class SqlRenderer {
  public abstract String quoteIdentifier(String name);

  public abstract String quoteText(String value);

  protected abstract String renderBinary(String hexDigits);

  protected abstract String renderCall(SqlFunction function, List<String> arguments);

  /** Renders {@code sql} as a derived table that keeps the order of its rows. */
  protected abstract String renderUserQuery(String sql);

  protected abstract String renderUpdate(SqlStatement.Update update);

  protected abstract String renderReplace(SqlStatement.ReplaceValues replace);

  public final String quoteIdentifiers(Collection<String> names) {
    return names.stream().map(this::quoteIdentifier).collect(joining(", "));
  }

  public final String render(Expression expression) {
    return switch (expression) {
      case Expression.ColumnReference column -> {
        String table = column.table();
        yield (table == null ? "" : quoteIdentifier(table) + ".") + quoteIdentifier(column.name());
      }
      case Expression.TextLiteral text -> quoteText(text.value());
      case Expression.NumberLiteral number -> number.value().toPlainString();
      case Expression.BinaryLiteral binary -> renderBinary(binary.hexDigits());
      // The line break terminates a trailing comment.
      case Expression.UserSql user -> "(" + user.sql() + "\n)";
      case Expression.Operation operation ->
          operation.operator().render(renderEach(operation.operands()));
      case Expression.Call call -> renderCall(call.function(), renderEach(call.arguments()));
      case Expression.Conditional choice ->
          "CASE WHEN %s THEN %s ELSE %s END"
              .formatted(
                  render(choice.condition()), render(choice.ifTrue()), render(choice.otherwise()));
      case Expression.RunningSum sum ->
          "SUM(%s) OVER (%s ORDER BY %s)"
              .formatted(
                  render(sum.value()),
                  renderClause("PARTITION BY ", sum.partition()),
                  render(sum.order()));
      case Expression.Exists exists -> "EXISTS (" + render(exists.query()) + ")";
      case Expression.Alias alias -> render(alias.value()) + " AS " + quoteIdentifier(alias.name());
    };
  }

  public final String render(Select query) {
    if (query.results().isEmpty()) {
      throw new IllegalArgumentException("The query has no result column: " + query);
    }
    Relation source = query.source();
    Select.Limit limit = query.limit();
    return renderClause("SELECT ", query.results())
        + (source == null ? "" : " FROM " + render(source))
        + renderCondition(" WHERE ", query.condition())
        + renderClause(" GROUP BY ", query.groups())
        + renderCondition(" HAVING ", query.groupCondition())
        + renderClause(" ORDER BY ", query.order())
        + (limit == null ? "" : " LIMIT " + limit.rowCount() + " OFFSET " + limit.offset());
  }

  public final String render(Relation relation) {
    return switch (relation) {
      case Relation.Table table ->
          quoteIdentifier(table.name())
              + (table.alias().equals(table.name()) ? "" : " AS " + quoteIdentifier(table.alias()));
      case Relation.Union union ->
          "(" + renderUnion(union.branches()) + ") AS " + quoteIdentifier(union.alias());
      case Relation.UserQuery query -> renderUserQuery(query.sql());
      case Relation.Join join ->
          render(join.left())
              + (join.outer() ? " LEFT JOIN " : " JOIN ")
              + render(join.right())
              + " ON "
              + render(join.condition());
    };
  }

  public final String render(SqlStatement statement) {
    return switch (statement) {
      case SqlStatement.InsertSelect insert ->
          "INSERT " + renderInto(insert.table(), insert.columns()) + " " + render(insert.rows());
      case SqlStatement.InsertValues insert ->
          "INSERT " + renderInto(insert.table(), insert.columns()) + renderValues(insert.rows());
      case SqlStatement.ReplaceValues replace -> renderReplace(replace);
      case SqlStatement.Update update -> renderUpdate(update);
      case SqlStatement.Delete delete ->
          "DELETE FROM " + quoteIdentifier(delete.table()) + " WHERE " + render(delete.condition());
      case SqlStatement.DropTable drop -> "DROP TABLE IF EXISTS " + quoteIdentifier(drop.table());
    };
  }

  /** A branch with a limit is parenthesized, or the limit would apply to the whole union. */
  public final String renderUnion(List<Select> branches) {
    return branches.stream()
        .map(branch -> branch.limit() == null ? render(branch) : "(" + render(branch) + ")")
        .collect(joining(" UNION ALL "));
  }

  public final String renderInto(String table, List<String> columns) {
    return "INTO " + quoteIdentifier(table) + " (" + quoteIdentifiers(columns) + ")";
  }

  protected final String renderValues(List<List<Expression>> rows) {
    return renderClause(" VALUES ", rows.stream().map(Operator.ROW::apply).toList());
  }

  private String renderClause(String keyword, List<Expression> values) {
    return values.isEmpty() ? "" : keyword + String.join(", ", renderEach(values));
  }

  private String renderCondition(String keyword, Expression condition) {
    return condition.equals(Expressions.TRUE) ? "" : keyword + render(condition);
  }

  private List<String> renderEach(List<Expression> values) {
    return values.stream().map(this::render).toList();
  }
}
