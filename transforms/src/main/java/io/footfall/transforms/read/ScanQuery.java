package io.footfall.transforms.read;

import static io.footfall.transforms.sql.Expressions.columns;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Select;
import java.io.Serializable;
import java.util.List;

/**
 * A query, and the block columns that its result is decoded into.
 *
 * @param name identifies the table or query in messages
 * @param fields one for each result column of {@code select}
 */
public record ScanQuery(String name, Select select, List<Field> fields) implements Serializable {
  public ScanQuery {
    if (fields.isEmpty() || fields.size() != select.results().size()) {
      throw new IllegalArgumentException(
          "The scan of %s needs at least one field, and one for each result column, but has %d fields and %d result columns"
              .formatted(name, fields.size(), select.results().size()));
    }
    fields = List.copyOf(fields);
  }

  /** Reads the columns named by {@code fields} from the rows that satisfy {@code condition}. */
  public static ScanQuery ofTable(String table, List<Field> fields, Expression condition) {
    return new ScanQuery(
        table, Select.from(table).where(condition).select(columns(Field.names(fields))), fields);
  }
}
