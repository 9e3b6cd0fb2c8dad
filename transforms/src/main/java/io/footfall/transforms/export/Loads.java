package io.footfall.transforms.export;

import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.exists;
import static io.footfall.transforms.sql.Expressions.notExists;
import static io.footfall.transforms.sql.Expressions.number;
import static io.footfall.transforms.sql.Expressions.text;
import static io.footfall.transforms.sql.Expressions.when;
import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.hive.StoredPartition;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.TableDefinition;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlFunction;
import io.footfall.transforms.sql.SqlStatement;
import io.footfall.transforms.time.Period;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The table {@code footfall_loads}, which records the source of each exported period of each result
 * table. It changes in the same transaction as the rows, so the two are always consistent.
 */
public final class Loads {
  static final String TABLE = "footfall_loads";

  private static final Field TABLE_NAME =
      new Field("table_name", Field.Type.of("varchar(64)"), "The result table");
  private static final Field PERIOD =
      new Field(
          "period", Field.Type.of("varchar(32)"), "Such as 2019-07-01, 2019-07, 2019-Q3 or 2019");
  private static final Field DIGEST =
      new Field(
          "digest", Field.Type.of("char(32)"), "Identifies the Hive files that the rows came from");
  private static final Field ROW_COUNT = Field.bigint("row_count", "");
  private static final Field COMPLETE =
      new Field(
          "complete", Field.Type.of("boolean"), "Every day of the period was read after it ended");
  private static final Field LOADED_AT =
      new Field("loaded_at", Field.Type.of("timestamp"), "In UTC");
  private static final Field RUN = new Field("run", Field.Type.of("varchar(32)"), "");
  private static final List<Field> FIELDS =
      List.of(TABLE_NAME, PERIOD, DIGEST, ROW_COUNT, COMPLETE, LOADED_AT, RUN);

  static final TableDefinition DEFINITION =
      TableDefinition.of(
              TABLE,
              "What Footfall last exported. Format 1",
              FIELDS,
              TableDefinition.Constraint.NOT_NULL)
          .withPrimaryKey(Field.names(List.of(TABLE_NAME, PERIOD)));

  /**
   * One exported period.
   *
   * @param digest the digest of the partition that the rows came from
   * @param complete whether every day of the period was read after it ended
   */
  public record Load(String period, String digest, long rows, boolean complete) {
    public static Load of(Period period, StoredPartition partition) {
      return new Load(
          period.toString(), partition.digest(), partition.rows(), partition.isComplete());
    }
  }

  /** The stored record of one period. */
  public record Exported(String period, boolean complete, Instant at) {}

  private Loads() {}

  /** The exported periods of {@code table}. */
  public static List<Exported> of(Session session, String table) throws SQLException {
    if (SqlTable.find(session, TABLE).isEmpty()) {
      return List.of();
    }
    Select loads =
        Select.from(TABLE)
            .where(isLoadOf(table))
            .select(
                column(PERIOD.name()),
                when(column(COMPLETE.name()), number(1), number(0)),
                SqlFunction.EPOCH_SECONDS.apply(column(LOADED_AT.name())));
    return session.query(loads).stream()
        .map(row ->
            new Exported(row.text(0), row.number(1) != 0, Instant.ofEpochSecond(row.number(2))))
        .toList();
  }

  /** The digest of each exported period of {@code table}. A dropped or truncated table has none. */
  public static Map<String, String> digests(Database database, String table) {
    Select digests =
        Select.from(TABLE)
            .where(isLoadOf(table))
            .where(column(ROW_COUNT.name()).eq(number(0)).or(exists(Select.from(table))))
            .select(column(PERIOD.name()), column(DIGEST.name()));
    return database.call(session ->
        SqlTable.find(session, TABLE).isEmpty() || SqlTable.find(session, table).isEmpty()
            ? Map.of()
            : session.query(digests).stream()
                .collect(toMap(row -> row.text(0), row -> row.text(1))));
  }

  /** Must run before {@code table} gets rows again, which would hide that it was truncated. */
  static void deleteIfTableIsEmpty(Session session, String table) throws SQLException {
    Expression isStale = column(ROW_COUNT.name()).gt(number(0)).and(notExists(Select.from(table)));
    session.execute(new SqlStatement.Delete(TABLE, isLoadOf(table).and(isStale)));
  }

  static void recordLoads(Session session, String table, List<Load> loads, String run)
      throws SQLException {
    List<List<Expression>> rows =
        loads.stream()
            .map(load ->
                List.of(
                    text(table),
                    text(load.period),
                    text(load.digest),
                    number(load.rows),
                    load.complete ? Expressions.TRUE : Expressions.FALSE,
                    SqlFunction.UTC_TIMESTAMP.apply(),
                    text(run)))
            .toList();
    if (!rows.isEmpty()) {
      session.execute(
          new SqlStatement.ReplaceValues(
              TABLE, DEFINITION.primaryKey(), Field.names(FIELDS), rows));
    }
  }

  private static Expression isLoadOf(String table) {
    return column(TABLE_NAME.name()).eq(table);
  }
}
