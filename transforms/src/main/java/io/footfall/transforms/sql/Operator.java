package io.footfall.transforms.sql;

import java.util.List;

/** Standard SQL operations. Each is rendered as a prefix, its separated operands, and a suffix. */
public enum Operator {
  TRUE("TRUE", "", ""),
  FALSE("FALSE", "", ""),
  NULL("NULL", "", ""),
  ALL_COLUMNS("*", "", ""),
  CURRENT_DATE("CURRENT_DATE", "", ""),
  /** The current time in the session's time zone. */
  LOCAL_TIMESTAMP("LOCALTIMESTAMP", "", ""),
  EQUAL("(", " = ", ")"),
  NOT_EQUAL("(", " <> ", ")"),
  LESS("(", " < ", ")"),
  LESS_OR_EQUAL("(", " <= ", ")"),
  GREATER("(", " > ", ")"),
  GREATER_OR_EQUAL("(", " >= ", ")"),
  IN("(", " IN ", ")"),
  ROW("(", ", ", ")"),
  IS_NULL("(", "", " IS NULL)"),
  IS_NOT_NULL("(", "", " IS NOT NULL)"),
  IS_NOT_TRUE("(", "", " IS NOT TRUE)"),
  NOT("(NOT ", "", ")"),
  AND("(", " AND ", ")"),
  OR("(", " OR ", ")"),
  ADD("(", " + ", ")"),
  MULTIPLY("(", " * ", ")"),
  COALESCE("COALESCE(", ", ", ")"),
  LEAST("LEAST(", ", ", ")"),
  GREATEST("GREATEST(", ", ", ")"),
  LOWER("LOWER(", "", ")"),
  COUNT_ROWS("COUNT(*)", "", ""),
  MIN("MIN(", "", ")"),
  MAX("MAX(", "", ")"),
  SUM("SUM(", "", ")"),
  AVERAGE("AVG(", "", ")"),
  /** Valid only in {@link Select#orderBy}. */
  DESCENDING("", "", " DESC");

  private final String prefix;
  private final String separator;
  private final String suffix;

  Operator(String prefix, String separator, String suffix) {
    this.prefix = prefix;
    this.separator = separator;
    this.suffix = suffix;
  }

  public Expression apply(Expression... operands) {
    return apply(List.of(operands));
  }

  public Expression apply(List<Expression> operands) {
    return new Expression.Operation(this, List.copyOf(operands));
  }

  String render(List<String> operands) {
    return prefix + String.join(separator, operands) + suffix;
  }
}
