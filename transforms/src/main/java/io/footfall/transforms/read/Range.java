package io.footfall.transforms.read;

import static io.footfall.transforms.sql.Expressions.userSql;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.sql.Expression;
import java.io.Serializable;
import java.util.List;

/**
 * One query of bounded size.
 *
 * @param source the {@link Batch#source} of its rows
 * @param group the {@link Batch#key} of its rows
 */
public record Range(String source, GroupKey group, ScanQuery query) implements Serializable {

  public Range(
      String source, GroupKey group, String table, List<Field> fields, Expression condition) {
    this(source, group, ScanQuery.ofTable(table, fields, condition));
  }

  public Range(
      String source, String group, String table, List<Field> fields, Expression condition) {
    this(source, new GroupKey.Name(group), table, fields, condition);
  }

  /** A range whose {@code condition} is SQL in the server's dialect. */
  public Range(String source, String group, String table, List<Field> fields, String condition) {
    this(source, group, table, fields, userSql(condition));
  }
}
