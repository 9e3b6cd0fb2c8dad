package io.footfall.transforms.sql;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SQL value or condition. {@link Expressions} has the factory methods. */
public sealed interface Expression extends Serializable {
  /** A column, optionally qualified by a table name or alias. */
  record ColumnReference(@Nullable String table, String name) implements Expression {}

  /** A string constant. */
  record TextLiteral(String value) implements Expression {}

  /** An exact numeric constant. */
  record NumberLiteral(BigDecimal value) implements Expression {}

  /** A binary constant, as hexadecimal digits. */
  record BinaryLiteral(String hexDigits) implements Expression {}

  /** SQL that a user wrote. It is sent unchanged. */
  record UserSql(String sql) implements Expression {}

  /** An operation whose syntax is the same in every dialect. */
  record Operation(Operator operator, List<Expression> operands) implements Expression {}

  /** A function whose syntax depends on the dialect. */
  record Call(SqlFunction function, List<Expression> arguments) implements Expression {}

  /** {@code ifTrue} where {@code condition} is true, else {@code otherwise}. */
  record Conditional(Expression condition, Expression ifTrue, Expression otherwise)
      implements Expression {}

  /**
   * The sum of {@code value} within a partition, up to the last row with an equal {@code order}.
   */
  record RunningSum(Expression value, List<Expression> partition, Expression order)
      implements Expression {}

  /** Whether {@code query} returns a row. */
  record Exists(Select query) implements Expression {}

  /** A named result column. */
  record Alias(Expression value, String name) implements Expression {}

  default Expression eq(Expression other) {
    return Operator.EQUAL.apply(this, other);
  }

  default Expression eq(String text) {
    return eq(new TextLiteral(text));
  }

  default Expression ne(String text) {
    return Operator.NOT_EQUAL.apply(this, new TextLiteral(text));
  }

  default Expression lt(Expression other) {
    return Operator.LESS.apply(this, other);
  }

  default Expression le(Expression other) {
    return Operator.LESS_OR_EQUAL.apply(this, other);
  }

  default Expression gt(Expression other) {
    return Operator.GREATER.apply(this, other);
  }

  default Expression ge(Expression other) {
    return Operator.GREATER_OR_EQUAL.apply(this, other);
  }

  /** False if {@code values} is empty. */
  default Expression in(List<Expression> values) {
    return values.isEmpty()
        ? Operator.FALSE.apply()
        : Operator.IN.apply(this, Operator.ROW.apply(values));
  }

  default Expression inTexts(Collection<String> texts) {
    return in(Expressions.texts(texts));
  }

  default Expression isNull() {
    return Operator.IS_NULL.apply(this);
  }

  default Expression isNotNull() {
    return Operator.IS_NOT_NULL.apply(this);
  }

  /** Whether this condition is false or NULL. */
  default Expression isNotTrue() {
    return Operator.IS_NOT_TRUE.apply(this);
  }

  default Expression and(Expression other) {
    return Expressions.allOf(List.of(this, other));
  }

  default Expression or(Expression other) {
    return Expressions.anyOf(List.of(this, other));
  }

  default Expression plus(Expression other) {
    return Operator.ADD.apply(this, other);
  }

  default Expression times(Expression other) {
    return Operator.MULTIPLY.apply(this, other);
  }

  /** This value, or {@code fallback} where it is NULL. */
  default Expression orElse(Expression fallback) {
    return Operator.COALESCE.apply(this, fallback);
  }

  default Expression as(String name) {
    return new Alias(this, name);
  }
}
