package io.footfall.transforms.export;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.jdbc.SchemaEditor;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.TableDefinition;
import java.util.List;
import java.util.Set;

/**
 * A table that an export maintains, as a job declares it.
 *
 * @param codes the text columns that hold only short codes; the others hold text of any length
 * @param index the columns of the index that a new table gets
 * @param periodKey the columns that identify a row's period
 */
public record ResultTable(
    String name,
    String comment,
    List<Field> fields,
    Set<String> codes,
    List<String> index,
    List<String> periodKey) {

  private static final Field.Type CODE_TYPE = Field.Type.of("varchar(16)");

  /** Ends the comment of a table that an export created, which has no rows of other programs. */
  private static final String OWNER_MARKER = " (kept by Footfall)";

  static boolean isManaged(SqlTable table) {
    return table.comment().endsWith(OWNER_MARKER);
  }

  List<String> columns() {
    return Field.names(fields);
  }

  /** {@link #fields}, with the string types that the table stores. */
  List<Field> getStoredFields() {
    return fields.stream()
        .map(field ->
            field.type().isString()
                ? new Field(
                    field.name(),
                    codes.contains(field.name()) ? CODE_TYPE : Field.Type.STRING,
                    field.comment())
                : field)
        .toList();
  }

  /** The table with its index, marked as {@link #isManaged}. */
  TableDefinition defineManaged() {
    return define(name, comment + OWNER_MARKER).withIndex(index);
  }

  /** A table of these columns, without keys. */
  TableDefinition define(String tableName, String tableComment) {
    return TableDefinition.of(
        tableName, tableComment, getStoredFields(), TableDefinition.Constraint.NULLABLE);
  }

  /** Throws unless an export can write {@code existing} and roll it back. */
  void checkWritable(SchemaEditor schemaEditor, SqlTable existing) {
    checkTransactional(schemaEditor, existing);
    existing.require(columns());
    for (SqlColumn column : existing.columns().values()) {
      if (column.required() && columns().stream().noneMatch(column.name()::equalsIgnoreCase)) {
        throw ErrorCode.NULL_NOT_ALLOWED.toException(
            "The %s needs a value for %s, and Footfall has none. Make the column nullable, then run again:%n  %s",
            existing, column.name(), schemaEditor.suggestNullable(name, column));
      }
    }
  }

  static void checkTransactional(SchemaEditor schemaEditor, SqlTable existing) {
    if (!existing.transactional()) {
      throw ErrorCode.TARGET_NOT_TRANSACTIONAL.toException(
          "The %s can't roll back (%s), so a failure could leave it partly written. Make it transactional, then run again:%n  %s",
          existing,
          existing.engine().isEmpty() ? "it is a view" : "it uses " + existing.engine(),
          schemaEditor.suggestTransactional(existing.name()));
    }
  }
}
