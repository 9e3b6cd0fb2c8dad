package io.footfall.transforms.jdbc;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.sql.Select;
import java.sql.SQLException;
import java.util.List;

/** The part of a {@link JdbcDialect} that runs DDL, or suggests it in error messages. */
public interface SchemaEditor {
  /** Creates a transactional table that compares text by bytes, unless the table exists. */
  void createTable(Session session, TableDefinition table) throws SQLException;

  /** Creates an empty table, local to {@code session}, with {@code columns} of {@code template}. */
  void createTemporaryTable(Session session, String name, String template, List<String> columns)
      throws SQLException;

  /**
   * Creates or replaces a view that runs with its reader's privileges. Fails after a short lock
   * timeout, because waiting for a long query would block all later queries.
   */
  void replaceView(Session session, String name, List<Select> unionBranches) throws SQLException;

  /**
   * The {@code fields} that have a value in {@code staging} which {@code target} cannot store
   * unchanged.
   */
  List<Field> findNarrowColumns(
      Session session, List<Field> fields, String staging, SqlTable target) throws SQLException;

  /** A statement that gives the columns of {@code table} the types of {@code fields}. */
  String suggestWidening(Session session, String table, List<Field> fields) throws SQLException;

  /** A statement that lets {@code column} hold NULL. */
  String suggestNullable(String table, SqlColumn column);

  /** A statement that makes {@code table} transactional. */
  String suggestTransactional(String table);
}
