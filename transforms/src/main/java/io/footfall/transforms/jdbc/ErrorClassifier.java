package io.footfall.transforms.jdbc;

import java.sql.SQLException;
import java.util.Optional;

/** The part of a {@link JdbcDialect} that interprets vendor error codes. */
public interface ErrorClassifier {
  /** The causes that callers distinguish. */
  enum Category {
    AUTHENTICATION_FAILED,
    UNKNOWN_DATABASE,
    ACCESS_DENIED,
    /** Too many connections, or an exhausted quota. Transient. */
    RESOURCE_LIMIT,
    /** A shutdown, a lock timeout, a deadlock, or a killed query. Transient. */
    ABORTED,
    UNKNOWN_TABLE,
    /** A syntax error, or an unknown column or function. */
    INVALID_EXPRESSION,
    /** A column is too narrow for a value, or its character set lacks a character. */
    VALUE_OUT_OF_RANGE,
    OTHER
  }

  Category classify(SQLException error);

  /** If {@code error} is a statement timeout, the URL parameter that disables it. */
  Optional<String> findTimeoutOverride(SQLException error);
}
