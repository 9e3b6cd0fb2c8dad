package io.footfall.transforms.export;

import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.texts;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.ErrorClassifier;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.TableDefinition;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/**
 * A dimension table of a star schema, whose rows have a generated {@code id}. Ids are looked up,
 * never assumed or changed. Values are compared in this process, by bytes, because an existing
 * table may be case-insensitive and may have no unique key. A value may therefore have several ids.
 *
 * <pre>{@code
 * var ids = cities.resolve(database, Set.of(List.of("Oslo"), List.of("Lima")));
 * }</pre>
 *
 * @param natural the columns of the natural key
 */
public record Dimension(String name, String comment, List<Field> fields, List<String> natural) {
  /** The name of the surrogate key column. */
  public static final String ID = "id";

  private static final int ROWS_PER_STATEMENT = 500;

  /** Throws unless rows can be inserted. Returns whether the table exists. */
  public boolean check(Database database) {
    return Export.checkTarget(database, toResultTable());
  }

  /**
   * The ids of {@code rows}, each of which has all {@link #fields}. Missing rows are inserted
   * atomically.
   */
  public Map<List<String>, NavigableSet<Long>> resolve(Database database, Set<List<String>> rows) {
    return database.call(session -> {
      createIfAbsent(session);
      session.connection().setAutoCommit(false);
      Set<List<String>> existingKeys = readIds(session).keySet();
      insertRows(
          session,
          rows.stream().filter(row -> !existingKeys.contains(getNaturalKey(row))).toList());
      Map<List<String>, NavigableSet<Long>> idsByKey = readIds(session);
      Map<List<String>, NavigableSet<Long>> idsByRow = new HashMap<>();
      for (List<String> row : rows) {
        NavigableSet<Long> ids = idsByKey.get(getNaturalKey(row));
        if (ids == null) {
          throw reportNarrowColumns(session);
        }
        idsByRow.put(row, ids);
      }
      session.connection().commit();
      return idsByRow;
    });
  }

  /**
   * Inserts {@code row} with {@code id} unless the id is in use. Returns the row that has the id.
   */
  public List<String> claim(Database database, long id, List<String> row) {
    return database.call(session -> {
      createIfAbsent(session);
      List<Session.Row> existing =
          session.query(
              Select.from(name)
                  .where(column(ID).eq(number(id)))
                  .select(columns(Field.names(fields))));
      if (!existing.isEmpty()) {
        return existing.getFirst().texts();
      }
      session.execute(
          new SqlStatement.InsertValues(
              name,
              Stream.concat(Stream.of(ID), Field.names(fields).stream()).toList(),
              List.of(Stream.concat(Stream.of(number(id)), texts(row).stream()).toList())));
      return row;
    });
  }

  private void createIfAbsent(Session session) throws SQLException {
    Export.createIfAbsent(
        session,
        toResultTable()
            .define(name, comment)
            .withKeyColumn(Field.integer(ID, ""), TableDefinition.Constraint.GENERATED));
  }

  private Map<List<String>, NavigableSet<Long>> readIds(Session session) throws SQLException {
    Map<List<String>, NavigableSet<Long>> ids = new HashMap<>();
    for (Session.Row row :
        session.query(Select.from(name).select(column(ID)).select(columns(natural)))) {
      ids.computeIfAbsent(row.texts().subList(1, natural.size() + 1), _ -> new TreeSet<>())
          .add(row.number(0));
    }
    return ids;
  }

  private void insertRows(Session session, List<List<String>> rows) throws SQLException {
    for (List<List<Expression>> batch :
        rows.stream()
            .map(Expressions::texts)
            .gather(Gatherers.windowFixed(ROWS_PER_STATEMENT))
            .toList()) {
      try {
        session.execute(new SqlStatement.InsertValues(name, Field.names(fields), batch));
      } catch (SQLException e) {
        if (session.dialect().getErrorClassifier().classify(e)
            == ErrorClassifier.Category.VALUE_OUT_OF_RANGE) {
          throw reportNarrowColumns(session);
        }
        throw e;
      }
    }
  }

  private FootfallException reportNarrowColumns(Session session) throws SQLException {
    List<Field> textFields =
        toResultTable().getStoredFields().stream()
            .filter(field -> field.type().isString())
            .toList();
    return ErrorCode.VALUE_DOES_NOT_FIT.toException(
        "The %s table %s can't hold some of its new values. Widen it, then run again:%n  %s",
        session.dialect().getName(),
        name,
        session.dialect().getSchemaEditor().suggestWidening(session, name, textFields));
  }

  private List<String> getNaturalKey(List<String> row) {
    return natural.stream().map(column -> row.get(Field.names(fields).indexOf(column))).toList();
  }

  private ResultTable toResultTable() {
    return new ResultTable(name, comment, fields, Set.of(), List.of(), List.of());
  }
}
