package io.footfall.transforms.failure;

import com.google.errorprone.annotations.FormatMethod;
import io.footfall.transforms.failure.FootfallException.Kind;

/**
 * Identifies the cause of a {@link FootfallException}, independently of its message.
 *
 * <pre>{@code
 * throw ErrorCode.COLUMN_NOT_FOUND.toException("%s has no column %s. Add it.", table, column);
 * }</pre>
 */
public enum ErrorCode {
  /** The command line or the settings are invalid, and no more specific code applies. */
  INVALID_ARGUMENT(Kind.USAGE),
  /** The command does not support a flag. */
  UNKNOWN_FLAG(Kind.USAGE),
  /** A required flag is absent, or one that another flag depends on. */
  MISSING_FLAG(Kind.USAGE),
  /** The value of a flag is malformed or out of range. */
  INVALID_FLAG_VALUE(Kind.USAGE),
  /** The settings file does not exist. */
  SETTINGS_FILE_NOT_FOUND(Kind.USAGE),
  /** {@code init} would overwrite a settings file. */
  SETTINGS_FILE_EXISTS(Kind.USAGE),
  /** A setting is absent, malformed, or inconsistent with the tables that it refers to. */
  INVALID_SETTING(Kind.USAGE),
  /** The settings do not define the requested job. */
  JOB_NOT_FOUND(Kind.USAGE),
  /** An output path is a directory or a special file. */
  OUTPUT_NOT_A_FILE(Kind.USAGE),
  /** The parent directory of an output file is absent or read-only. */
  DIRECTORY_NOT_WRITABLE(Kind.USAGE),
  /** A password's file or environment variable can't be read by the process that needs it. */
  PASSWORD_UNAVAILABLE(Kind.USAGE),
  /** A database rejected the user or the password. */
  AUTHENTICATION_FAILED(Kind.USAGE),
  /** The database user lacks a privilege. */
  ACCESS_DENIED(Kind.USAGE),
  /** A database rejected the syntax of a statement, or an identifier in it. */
  INVALID_SQL(Kind.USAGE),
  /** A table was requested from a warehouse that has none. */
  WAREHOUSE_EMPTY(Kind.USAGE),
  /** An embedded warehouse is not in the directory that its metastore refers to. */
  WAREHOUSE_MOVED(Kind.USAGE),
  /** A table name on the command line matches none in the warehouse. */
  UNKNOWN_TABLE_NAME(Kind.USAGE),

  /** The data is unusable, and no more specific code applies. */
  INVALID_DATA(Kind.REFUSED),
  /** A source or target table does not exist. */
  TABLE_NOT_FOUND(Kind.REFUSED),
  /** A table lacks a required column or column family. */
  COLUMN_NOT_FOUND(Kind.REFUSED),
  /** No input file matches a path or glob. */
  FILE_NOT_FOUND(Kind.REFUSED),
  /** The table or directory that an import would create exists. */
  TARGET_EXISTS(Kind.REFUSED),
  /** A Hive table's partitioning, storage or location is not supported. */
  INCOMPATIBLE_TABLE(Kind.REFUSED),
  /** A target table can't roll back a failed export. */
  TARGET_NOT_TRANSACTIONAL(Kind.REFUSED),
  /** A column's type is not supported, or differs from the required type. */
  UNSUPPORTED_TYPE(Kind.REFUSED),
  /** A value exceeds its column's range, length or precision. */
  VALUE_DOES_NOT_FIT(Kind.REFUSED),
  /** A file format would read a value back as a different one. */
  VALUE_NOT_ENCODABLE(Kind.REFUSED),
  /** An export has no value for a NOT NULL column. */
  NULL_NOT_ALLOWED(Kind.REFUSED),
  /** Several rows have the same join key or update key. */
  DUPLICATE_KEY(Kind.REFUSED),
  /** A partition value is not canonical for its key's type, or the metastore can't store it. */
  INVALID_PARTITION_VALUE(Kind.REFUSED),
  /** A row's column differs from the static partition value of the same name. */
  PARTITION_VALUE_CONFLICT(Kind.REFUSED),
  /** A run would replace an ODS partition that another program wrote. */
  FOREIGN_PARTITION(Kind.REFUSED),
  /** A file is truncated, or can't be decoded. */
  CORRUPT_FILE(Kind.REFUSED),
  /** A file's compression or a partition's format version is not supported. */
  UNSUPPORTED_FORMAT(Kind.REFUSED),
  /** Text input can't be parsed into the expected fields. */
  MALFORMED_RECORD(Kind.REFUSED),
  /** Two reads of a source that must agree returned different rows. */
  SOURCE_CHANGED(Kind.REFUSED),
  /** A step was requested without the steps before it, and the warehouse lacks its input. */
  MISSING_STEP_INPUT(Kind.REFUSED),
  /** A source has a date years apart from its others. */
  STRAY_DATE(Kind.REFUSED),
  /** Missing input would shrink stored results. {@code --allow-loss} overrides this. */
  DATA_LOSS(Kind.REFUSED),
  /** {@code verify} found stored counts that differ from the source. */
  VERIFICATION_FAILED(Kind.REFUSED),

  /** A database, the metastore or a file system failed, and no more specific code applies. */
  SERVICE_FAILURE(Kind.SERVICE),
  /** A connection to a database or HBase can't be established, or was lost. */
  SERVICE_UNREACHABLE(Kind.SERVICE),
  /** A query exceeded the server's statement timeout. */
  QUERY_TIMEOUT(Kind.SERVICE),
  /** A stage processed a different number of rows than was counted before it. */
  ROW_COUNT_MISMATCH(Kind.SERVICE),

  /** Another run holds the lock of the warehouse or directory. */
  LOCK_HELD(Kind.LOCKED),
  /** This run's lease expired, and another run acquired the lock. */
  LEASE_EXPIRED(Kind.LOCKED);

  private final Kind kind;

  ErrorCode(Kind kind) {
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  @FormatMethod
  public FootfallException toException(String format, Object... arguments) {
    return new FootfallException(this, null, format, arguments);
  }

  @FormatMethod
  public FootfallException toException(Throwable cause, String format, Object... arguments) {
    return new FootfallException(this, cause, format, arguments);
  }
}
