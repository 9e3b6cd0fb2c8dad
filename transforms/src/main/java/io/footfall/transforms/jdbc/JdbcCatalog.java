package io.footfall.transforms.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a {@link JdbcDialect} that reads metadata. It changes nothing. */
public interface JdbcCatalog {
  String getServerVersion(Session session) throws SQLException;

  List<String> listDatabases(Session session) throws SQLException;

  /** The tables and views of the session's database. */
  List<String> listTables(Session session) throws SQLException;

  Optional<SqlTable> findTable(Session session, String name) throws SQLException;

  /** The first column of the primary key of {@code table}. */
  Optional<String> findLeadingKeyColumn(Session session, String table) throws SQLException;

  /** The first column of each index of {@code table}, by index name. */
  Map<String, String> listLeadingColumns(Session session, String table) throws SQLException;

  /** The columns of a result. None is reported as unique or required. */
  List<SqlColumn> describeResult(ResultSetMetaData metadata) throws SQLException;

  /**
   * Throws the server's error unless the user may read and write {@code tables}, and create, write
   * and drop {@code unusedName}, which must not exist.
   */
  void checkWritePrivileges(Session session, List<String> tables, String unusedName)
      throws SQLException;
}
