package io.footfall.transforms.jdbc.mysql;

import static io.footfall.transforms.jdbc.mysql.MySqlRenderer.SQL;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.jdbc.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;

/** Builds the statement that gives columns of an existing table their declared types. */
final class AlterTableBuilder {
  /** Four prefixes of this length leave space for other columns in InnoDB's longest key. */
  private static final int PREFIX_LENGTH = 150;

  /** One column of an index. {@code prefixLength} is 0 if the whole value is indexed. */
  private record IndexPart(String index, boolean unique, String column, long prefixLength) {}

  private AlterTableBuilder() {}

  static String build(Session session, String table, List<Field> fields, String charsetClause)
      throws SQLException {
    List<String> changes = new ArrayList<>();
    Set<String> unbounded = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Field field : fields) {
      changes.add(
          "MODIFY %s %s%s"
              .formatted(
                  SQL.quoteIdentifier(field.name()),
                  MySqlTypes.getDeclaration(field.type()),
                  field.type().isString() ? charsetClause : ""));
      if (field.type().kind() == Field.Kind.STRING) {
        unbounded.add(field.name());
      }
    }
    listIndexes(session, table)
        .forEach((index, parts) -> {
          if (parts.stream().anyMatch(part -> needsPrefix(part, unbounded))) {
            changes.add(rebuildIndex(index, parts, unbounded));
          }
        });
    return "ALTER TABLE " + SQL.quoteIdentifier(table) + " " + String.join(", ", changes) + ";";
  }

  private static Map<String, List<IndexPart>> listIndexes(Session session, String table)
      throws SQLException {
    return session
        .query(
            "SELECT INDEX_NAME, NON_UNIQUE, COLUMN_NAME, SUB_PART FROM information_schema.STATISTICS"
                + MySqlCatalog.whereTable(table)
                + " AND INDEX_TYPE = 'BTREE' ORDER BY SEQ_IN_INDEX")
        .stream()
        .map(row -> new IndexPart(row.text(0), row.number(1) == 0, row.text(2), row.number(3)))
        .collect(groupingBy(IndexPart::index, TreeMap::new, toList()));
  }

  /** Only a prefix of unbounded text can be indexed. */
  private static boolean needsPrefix(IndexPart part, Set<String> unbounded) {
    return part.prefixLength == 0 && unbounded.contains(part.column);
  }

  private static String rebuildIndex(String index, List<IndexPart> parts, Set<String> unbounded) {
    StringJoiner columns = new StringJoiner(", ", " (", ")");
    for (IndexPart part : parts) {
      long length = needsPrefix(part, unbounded) ? PREFIX_LENGTH : part.prefixLength;
      columns.add(SQL.quoteIdentifier(part.column) + (length == 0 ? "" : "(" + length + ")"));
    }
    boolean primary = index.equals(MySqlCatalog.PRIMARY_INDEX);
    String key = primary ? "PRIMARY KEY" : "KEY " + SQL.quoteIdentifier(index);
    return "DROP "
        + key
        + ", ADD "
        + (parts.getFirst().unique && !primary ? "UNIQUE " : "")
        + key
        + columns;
  }
}
