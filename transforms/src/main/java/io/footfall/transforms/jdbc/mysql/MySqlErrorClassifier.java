package io.footfall.transforms.jdbc.mysql;

import io.footfall.transforms.jdbc.ErrorClassifier;
import java.sql.SQLException;
import java.util.Optional;

/** The error codes of MySQL and MariaDB. */
final class MySqlErrorClassifier implements ErrorClassifier {
  private static final String DATA_EXCEPTION_STATE = "22";

  @Override
  public Category classify(SQLException error) {
    return switch (error.getErrorCode()) {
      case 1045, 1130, 1698 -> Category.AUTHENTICATION_FAILED;
      case 1049 -> Category.UNKNOWN_DATABASE;
      case 1044, 1142, 1143, 1227 -> Category.ACCESS_DENIED;
      case 1040, 1203, 1226 -> Category.RESOURCE_LIMIT;
      case 1053, 1205, 1213, 1317, 1927 -> Category.ABORTED;
      case 1051, 1146 -> Category.UNKNOWN_TABLE;
      case 1054, 1064, 1111, 1305, 1582, 1630 -> Category.INVALID_EXPRESSION;
      case 1265, 1366 -> Category.VALUE_OUT_OF_RANGE;
      default ->
          error.getSQLState() != null && error.getSQLState().startsWith(DATA_EXCEPTION_STATE)
              ? Category.VALUE_OUT_OF_RANGE
              : Category.OTHER;
    };
  }

  @Override
  public Optional<String> findTimeoutOverride(SQLException error) {
    return switch (error.getErrorCode()) {
      case 1969 -> Optional.of("sessionVariables=max_statement_time=0"); // MariaDB
      case 3024 -> Optional.of("sessionVariables=max_execution_time=0"); // MySQL
      default -> Optional.empty();
    };
  }
}
