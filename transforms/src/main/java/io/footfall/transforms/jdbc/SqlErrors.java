package io.footfall.transforms.jdbc;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/** Decides which {@link SQLException}s are retried, and translates the others for the user. */
final class SqlErrors {
  private static final String CONNECTION_STATE = "08";
  private static final String CONSTRAINT_STATE = "23";
  private static final String SYNTAX_STATE = "42";

  private SqlErrors() {}

  static boolean isTransient(Database database, Throwable thrown) {
    return FootfallException.find(thrown, SQLException.class)
        .filter(error ->
            switch (database.dialect().getErrorClassifier().classify(error)) {
              case RESOURCE_LIMIT, ABORTED -> true;
              default -> isConnectionFailure(error);
            })
        .isPresent();
  }

  static FootfallException translate(Database database, SQLException error) {
    String reason = FootfallException.reason(error);
    return switch (database.dialect().getErrorClassifier().classify(error)) {
      case AUTHENTICATION_FAILED ->
          ErrorCode.AUTHENTICATION_FAILED.toException(
              "The %s refused user %s with %s: %s. Correct the user or the password.",
              database, database.user(), database.password(), reason);
      case UNKNOWN_DATABASE ->
          FootfallException.usage("There is no %s. Create it, or correct its url.", database);
      case ACCESS_DENIED ->
          ErrorCode.ACCESS_DENIED.toException(
              "User %s lacks a privilege in %s: %s. Check the database name, or grant the privilege.",
              database.user(), database, reason);
      case RESOURCE_LIMIT ->
          FootfallException.service(
              error,
              "The %s is at a limit: %s. Raise the limit, or lower maxConnections or --num-mappers.",
              database,
              reason);
      case UNKNOWN_TABLE, VALUE_OUT_OF_RANGE -> reportRejectedData(database, reason);
      case ABORTED, INVALID_EXPRESSION, OTHER -> translateBySqlState(database, error, reason);
    };
  }

  private static FootfallException translateBySqlState(
      Database database, SQLException error, String reason) {
    Optional<String> override = database.dialect().getErrorClassifier().findTimeoutOverride(error);
    if (override.isPresent()) {
      return ErrorCode.QUERY_TIMEOUT.toException(
          error,
          "A query on the %s timed out. To disable the timeout, add ?%s to the url.",
          database,
          override.get());
    }
    if (isConnectionFailure(error)) {
      return ErrorCode.SERVICE_UNREACHABLE.toException(
          error,
          "Can't reach %s: %s. Check that the server is running and the url is correct, then run again.",
          database,
          reason);
    }
    if (hasStateClass(error, CONSTRAINT_STATE)) {
      return reportRejectedData(database, reason);
    }
    if (hasStateClass(error, SYNTAX_STATE)) {
      return ErrorCode.INVALID_SQL.toException(
          "The %s refused a statement: %s. Correct the SQL or the identifier.", database, reason);
    }
    return FootfallException.service(
        error, "The %s failed: %s. Fix the cause, then run again.", database, reason);
  }

  private static FootfallException reportRejectedData(Database database, String reason) {
    return FootfallException.refused(
        "The %s refused a statement: %s. Fix the cause, then run again.", database, reason);
  }

  /** A socket failure within a streamed row has no SQLSTATE. */
  private static boolean isConnectionFailure(SQLException error) {
    return hasStateClass(error, CONNECTION_STATE)
        || FootfallException.find(error, IOException.class).isPresent();
  }

  private static boolean hasStateClass(SQLException error, String stateClass) {
    return error.getSQLState() != null && error.getSQLState().startsWith(stateClass);
  }
}
