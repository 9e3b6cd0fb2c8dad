package io.footfall.transforms.sql;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Factory methods for {@link Expression}s, for static import. */
public final class Expressions {
  public static final Expression TRUE = Operator.TRUE.apply();
  public static final Expression FALSE = Operator.FALSE.apply();
  public static final Expression NULL = Operator.NULL.apply();
  public static final Expression ROW_COUNT = Operator.COUNT_ROWS.apply();

  private Expressions() {}

  public static Expression column(String name) {
    return new Expression.ColumnReference(null, name);
  }

  public static Expression column(String table, String name) {
    return new Expression.ColumnReference(table, name);
  }

  public static List<Expression> columns(Collection<String> names) {
    return names.stream().map(Expressions::column).toList();
  }

  public static List<Expression> columns(String table, Collection<String> names) {
    return names.stream().map(name -> column(table, name)).toList();
  }

  public static Expression text(String value) {
    return new Expression.TextLiteral(value);
  }

  public static List<Expression> texts(Collection<String> values) {
    return values.stream().map(Expressions::text).toList();
  }

  public static Expression number(long value) {
    return new Expression.NumberLiteral(BigDecimal.valueOf(value));
  }

  /** Parses {@code decimal}, which may have any precision. */
  public static Expression number(String decimal) {
    return new Expression.NumberLiteral(new BigDecimal(decimal));
  }

  public static Expression date(LocalDate day) {
    return text(day.toString());
  }

  public static Expression binary(byte[] value) {
    return new Expression.BinaryLiteral(HexFormat.of().formatHex(value));
  }

  /** Passes through a condition that a user wrote in the server's dialect. */
  public static Expression userSql(String sql) {
    return new Expression.UserSql(sql);
  }

  /** The conjunction of {@code conditions}; true if there are none. */
  public static Expression allOf(List<Expression> conditions) {
    return combine(Operator.AND, TRUE, conditions);
  }

  /** The disjunction of {@code conditions}; false if there are none. */
  public static Expression anyOf(List<Expression> conditions) {
    return combine(Operator.OR, FALSE, conditions);
  }

  private static Expression combine(
      Operator operator, Expression identity, List<Expression> conditions) {
    List<Expression> operands =
        conditions.stream().filter(condition -> !condition.equals(identity)).toList();
    return switch (operands.size()) {
      case 0 -> identity;
      case 1 -> operands.getFirst();
      default -> operator.apply(operands);
    };
  }

  /** Whether the tables {@code left} and {@code right} are equal in the columns {@code names}. */
  public static Expression equalColumns(String left, String right, List<String> names) {
    return allOf(names.stream().map(name -> column(left, name).eq(column(right, name))).toList());
  }

  public static Expression exists(Select rows) {
    return new Expression.Exists(rows.select(number(1)));
  }

  public static Expression notExists(Select rows) {
    return Operator.NOT.apply(exists(rows));
  }

  public static Expression when(Expression condition, Expression ifTrue, Expression otherwise) {
    return new Expression.Conditional(condition, ifTrue, otherwise);
  }

  /** The value in {@code cases} whose key equals {@code subject}, or NULL. */
  public static Expression choose(Expression subject, Map<String, Expression> cases) {
    Expression result = NULL;
    for (Map.Entry<String, Expression> entry : new TreeMap<>(cases).descendingMap().entrySet()) {
      result = when(subject.eq(entry.getKey()), entry.getValue(), result);
    }
    return result;
  }

  public static Expression min(Expression value) {
    return Operator.MIN.apply(value);
  }

  public static Expression max(Expression value) {
    return Operator.MAX.apply(value);
  }

  /** An aggregate that is 1 if {@code condition} is true for any row, else 0. */
  public static Expression anyRow(Expression condition) {
    return max(when(condition, number(1), number(0)));
  }
}
