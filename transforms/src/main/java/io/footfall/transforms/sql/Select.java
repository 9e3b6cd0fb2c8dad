package io.footfall.transforms.sql;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable query.
 *
 * <pre>{@code
 * Select.from("orders").where(column("status").eq("paid")).groupBy(column("city")).select(column("city"), ROW_COUNT);
 * }</pre>
 *
 * @param source null for a query without a table, which returns one row
 * @param limit null for all rows
 */
public record Select(
    List<Expression> results,
    @Nullable Relation source,
    Expression condition,
    List<Expression> groups,
    Expression groupCondition,
    List<Expression> order,
    @Nullable Limit limit)
    implements Serializable {

  /** At most {@code rowCount} rows, after the first {@code offset}. */
  public record Limit(long rowCount, long offset) implements Serializable {}

  public static Select from(String table) {
    return from(Relation.table(table));
  }

  public static Select from(@Nullable Relation source) {
    return new Select(
        List.of(), source, Expressions.TRUE, List.of(), Expressions.TRUE, List.of(), null);
  }

  /** A query that evaluates {@code value} once. */
  public static Select of(Expression value) {
    return from((Relation) null).select(value);
  }

  /** Appends result columns. */
  public Select select(Expression... values) {
    return select(List.of(values));
  }

  /** Appends result columns. */
  public Select select(List<Expression> values) {
    return new Select(
        concat(results, values), source, condition, groups, groupCondition, order, limit);
  }

  public Select join(Relation right, Expression on) {
    return withSource(new Relation.Join(requireNonNull(source), right, on, false));
  }

  public Select leftJoin(Relation right, Expression on) {
    return withSource(new Relation.Join(requireNonNull(source), right, on, true));
  }

  private Select withSource(Relation relation) {
    return new Select(results, relation, condition, groups, groupCondition, order, limit);
  }

  /** Adds a condition that rows must also satisfy. */
  public Select where(Expression added) {
    return new Select(results, source, condition.and(added), groups, groupCondition, order, limit);
  }

  public Select groupBy(Expression... keys) {
    return groupBy(List.of(keys));
  }

  public Select groupBy(List<Expression> keys) {
    return new Select(
        results, source, condition, concat(groups, keys), groupCondition, order, limit);
  }

  /** Adds a condition that groups must also satisfy. */
  public Select having(Expression added) {
    return new Select(results, source, condition, groups, groupCondition.and(added), order, limit);
  }

  public Select orderBy(Expression... keys) {
    return orderBy(List.of(keys));
  }

  public Select orderBy(List<Expression> keys) {
    return new Select(
        results, source, condition, groups, groupCondition, concat(order, keys), limit);
  }

  public Select limit(long rowCount) {
    return limit(rowCount, 0);
  }

  public Select limit(long rowCount, long offset) {
    return new Select(
        results, source, condition, groups, groupCondition, order, new Limit(rowCount, offset));
  }

  /** This query as a derived table. */
  public Relation as(String alias) {
    return new Relation.Union(List.of(this), alias);
  }

  private static List<Expression> concat(List<Expression> first, List<Expression> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
