package io.footfall.transforms.export;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fact table of a star schema, as a job declares it. An existing table may have further columns,
 * which belong to other jobs.
 *
 * @param keys the ids of its dimensions
 * @param created set when a row is inserted, and never updated
 */
public record FactTable(
    String name, String comment, List<Field> keys, List<Field> measures, Field created) {

  public ResultTable columns() {
    List<Field> fields = Stream.of(keys, measures, List.of(created)).flatMap(List::stream).toList();
    return new ResultTable(name, comment, fields, Set.of(), List.of(), List.of());
  }

  /** All rows in key order, with the fields of {@link #columns}. */
  public List<List<@Nullable String>> readRows(Session session) throws SQLException {
    Select rows =
        Select.from(name)
            .select(Expressions.columns(columns().columns()))
            .orderBy(Expressions.columns(Field.names(keys)));
    return session.query(rows).stream().map(Session.Row::values).toList();
  }
}
