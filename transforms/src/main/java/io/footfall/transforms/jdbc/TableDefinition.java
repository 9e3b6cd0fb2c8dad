package io.footfall.transforms.jdbc;

import io.footfall.transforms.block.Field;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table to create. A {@code string} field is unbounded text, and a {@code timestamp} field has no
 * time zone.
 *
 * @param primaryKey if empty, and the server requires one, the dialect adds a generated column
 * @param index the columns of a secondary index, or empty
 */
public record TableDefinition(
    String name,
    String comment,
    List<ColumnDefinition> columns,
    List<String> primaryKey,
    List<String> index) {

  /** What a column holds when an insert omits it. */
  public enum Constraint {
    NULLABLE,
    NOT_NULL,
    /** The server assigns increasing numbers. */
    GENERATED
  }

  /** One column. */
  public record ColumnDefinition(Field field, Constraint constraint) {}

  /** A table of {@code fields} that all have {@code constraint}, with no key or index. */
  public static TableDefinition of(
      String name, String comment, List<Field> fields, Constraint constraint) {
    List<ColumnDefinition> columns =
        fields.stream().map(field -> new ColumnDefinition(field, constraint)).toList();
    return new TableDefinition(name, comment, columns, List.of(), List.of());
  }

  public TableDefinition withPrimaryKey(List<String> names) {
    return new TableDefinition(name, comment, columns, names, index);
  }

  /** Prepends {@code key} as the primary key. */
  public TableDefinition withKeyColumn(Field key, Constraint constraint) {
    List<ColumnDefinition> all =
        Stream.concat(Stream.of(new ColumnDefinition(key, constraint)), columns.stream()).toList();
    return new TableDefinition(name, comment, all, List.of(key.name()), index);
  }

  public TableDefinition withIndex(List<String> names) {
    return new TableDefinition(name, comment, columns, primaryKey, names);
  }
}
