package io.footfall.transforms.jdbc.mysql;

import static io.footfall.transforms.jdbc.mysql.MySqlRenderer.SQL;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.jdbc.SchemaEditor;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.TableDefinition;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;

/** MySQL's DDL. */
final class MySqlSchemaEditor implements SchemaEditor {
  /** For servers that reject a table without a primary key, as many managed ones do. */
  private static final String SERIAL_KEY =
      "footfall_serial BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY";

  /**
   * The collations that compare bytes, in order of preference. The last ignores trailing spaces.
   */
  private static final List<String> COLLATIONS =
      List.of("utf8mb4_nopad_bin", "utf8mb4_0900_bin", "utf8mb4_bin");

  @Override
  public void createTable(Session session, TableDefinition table) throws SQLException {
    StringJoiner elements = new StringJoiner(", ");
    if (table.primaryKey().isEmpty() && requiresPrimaryKey(session)) {
      elements.add(SERIAL_KEY);
    }
    table.columns().forEach(column -> elements.add(renderColumn(column)));
    if (!table.primaryKey().isEmpty()) {
      elements.add("PRIMARY KEY (" + SQL.quoteIdentifiers(table.primaryKey()) + ")");
    }
    if (!table.index().isEmpty()) {
      elements.add("KEY by_period (" + SQL.quoteIdentifiers(table.index()) + ")");
    }
    session.execute(
        "CREATE TABLE IF NOT EXISTS %s (%s) ENGINE = InnoDB%s COMMENT %s"
            .formatted(
                SQL.quoteIdentifier(table.name()),
                elements,
                getCharsetClause(session),
                SQL.quoteText(table.comment())));
  }

  private static String renderColumn(TableDefinition.ColumnDefinition column) {
    Field field = column.field();
    String constraint =
        switch (column.constraint()) {
          case NULLABLE -> "";
          case NOT_NULL -> " NOT NULL";
          case GENERATED -> " NOT NULL AUTO_INCREMENT";
        };
    return "%s %s%s COMMENT %s"
        .formatted(
            SQL.quoteIdentifier(field.name()),
            MySqlTypes.getDeclaration(field.type()),
            constraint,
            SQL.quoteText(field.comment()));
  }

  private static boolean requiresPrimaryKey(Session session) throws SQLException {
    return !session
        .query(
            "SHOW VARIABLES WHERE Variable_name IN ('sql_require_primary_key', 'innodb_force_primary_key') AND Value = 'ON'")
        .isEmpty();
  }

  private static String getCharsetClause(Session session) throws SQLException {
    List<String> available =
        session.queryTexts(
            "SHOW COLLATION WHERE "
                + SQL.render(Expressions.column("Collation").inTexts(COLLATIONS)));
    return " CHARACTER SET utf8mb4 COLLATE "
        + COLLATIONS.stream().filter(available::contains).findFirst().orElseThrow();
  }

  @Override
  public void createTemporaryTable(
      Session session, String name, String template, List<String> columns) throws SQLException {
    session.execute(
        "CREATE TEMPORARY TABLE %s (%s) ENGINE = InnoDB SELECT %s FROM %s LIMIT 0"
            .formatted(
                SQL.quoteIdentifier(name),
                SERIAL_KEY,
                SQL.quoteIdentifiers(columns),
                SQL.quoteIdentifier(template)));
  }

  @Override
  public void replaceView(Session session, String name, List<Select> unionBranches)
      throws SQLException {
    session.execute("SET SESSION lock_wait_timeout = 2");
    session.execute(
        "CREATE OR REPLACE SQL SECURITY INVOKER VIEW %s AS %s"
            .formatted(SQL.quoteIdentifier(name), SQL.renderUnion(unionBranches)));
  }

  @Override
  public List<Field> findNarrowColumns(
      Session session, List<Field> fields, String staging, SqlTable target) throws SQLException {
    return CapacityValidator.findNarrowColumns(session, fields, staging, target);
  }

  @Override
  public String suggestWidening(Session session, String table, List<Field> fields)
      throws SQLException {
    return AlterTableBuilder.build(session, table, fields, getCharsetClause(session));
  }

  @Override
  public String suggestNullable(String table, SqlColumn column) {
    return "ALTER TABLE %s MODIFY %s %s NULL;"
        .formatted(
            SQL.quoteIdentifier(table),
            SQL.quoteIdentifier(column.name()),
            column.type().declaration());
  }

  @Override
  public String suggestTransactional(String table) {
    return "ALTER TABLE " + SQL.quoteIdentifier(table) + " ENGINE = InnoDB;";
  }
}
