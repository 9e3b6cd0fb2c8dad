package io.footfall.transforms.export;

import static io.footfall.transforms.sql.Expressions.allOf;
import static io.footfall.transforms.sql.Expressions.column;
import static io.footfall.transforms.sql.Expressions.columns;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.CommitGuard;
import io.footfall.transforms.failure.CommitStep;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SchemaEditor;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.TableDefinition;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlStatement;
import io.footfall.transforms.storage.Digest;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes periods of several tables atomically.
 *
 * <ol>
 *   <li>{@link #stage} creates a staging table for each, and a pipeline fills it;
 *   <li>{@link #check} fails if rows are missing, or if a table cannot store them;
 *   <li>{@link #publish}, in one transaction, applies each {@link Change}, and records it in {@link
 *       Loads}. Other rows, grants and indexes are kept.
 * </ol>
 *
 * <p>The transaction is idempotent, so it can be retried after a lost reply. A staging table's name
 * includes {@code run}, so the tasks of a run that has lost its lock cannot write into a later
 * run's.
 *
 * <pre>{@code
 * try (Export export = new Export(database, run)) {
 *   batches.apply(export.stage(new Replace(table, periods)));
 *   pipeline.run().waitUntilFinish();
 *   export.check();
 *   export.publish(lock);
 * }
 * }</pre>
 */
public final class Export implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Export.class);

  private final Database database;
  private final String run;
  private final String stagingSuffix;
  private final List<ResultTable> stagedTables = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private final List<Database.Work<?>> beforeCommitActions = new ArrayList<>();

  public Export(Database database, String run) {
    this(database, run, "");
  }

  /**
   * One of several exports of {@code run}, whose staging tables may exist at the same time.
   *
   * @param id distinguishes them: up to 8 lower-case letters or digits
   */
  public Export(Database database, String run, String id) {
    this.database = database;
    this.run = run;
    this.stagingSuffix = id.isEmpty() ? "" : "_" + id;
  }

  /** Throws unless {@code table} can be exported to. Returns whether it exists. */
  public static boolean checkTarget(Database database, ResultTable table) {
    return database.call(session -> {
      session
          .dialect()
          .getCatalog()
          .checkWritePrivileges(
              session, List.of(table.name(), Loads.TABLE), getStagingPrefix(table) + "probe");
      Optional<SqlTable> existing = SqlTable.find(session, table.name());
      existing.ifPresent(found -> table.checkWritable(session.dialect().getSchemaEditor(), found));
      return existing.isPresent();
    });
  }

  /**
   * The distinct period keys of the rows that have {@code values}, by column. An absent table has
   * none.
   */
  public static List<List<String>> periodsWith(
      Database database, ResultTable table, Map<String, String> values) {
    List<Expression> periodKey = columns(table.periodKey());
    Select periods =
        Select.from(table.name())
            .where(
                allOf(
                    values.entrySet().stream()
                        .map(value -> column(value.getKey()).eq(value.getValue()))
                        .toList()))
            .groupBy(periodKey)
            .select(periodKey);
    return database.call(session ->
        SqlTable.find(session, table.name()).isEmpty()
            ? List.of()
            : session.query(periods).stream().map(Session.Row::texts).toList());
  }

  /**
   * Creates an empty staging table, after dropping any that killed runs left for the same table.
   */
  public WriteStaging stage(Change change) {
    add(change);
    return createStaging(change.table(), change.indexed());
  }

  /** Declares how the rows of a {@link #createStaging} table are applied to their table. */
  public void add(Change change) {
    changes.add(change);
  }

  /**
   * The first half of {@link #stage}, for a pipeline that computes the rows which it exports. Call
   * {@link #add} when their count is known.
   *
   * @param indexed the {@link Change#indexed} of that change
   */
  public WriteStaging createStaging(ResultTable table, Map<String, Set<String>> indexed) {
    stagedTables.add(table);
    TableDefinition staging =
        table
            .define(getStagingName(table), "Staged rows for " + table.name())
            .withKeyColumn(Field.bigint(WriteStaging.KEY, ""), TableDefinition.Constraint.NOT_NULL);
    return database.call(session -> {
      for (String name : SqlTable.names(session)) {
        boolean isOfSiblingExport =
            name.startsWith(getStagingPrefix(table) + run.toLowerCase(Locale.ROOT) + "_");
        if (name.startsWith(getStagingPrefix(table)) && !isOfSiblingExport) {
          session.execute(new SqlStatement.DropTable(name));
        }
      }
      session.dialect().getSchemaEditor().createTable(session, staging);
      boolean isManaged =
          SqlTable.find(session, table.name()).map(ResultTable::isManaged).orElse(true);
      return new WriteStaging(
          database, staging.name(), table.columns(), isManaged ? indexed : Map.of());
    });
  }

  /** Appends idempotent {@code work} to the transaction. */
  public void beforeCommit(Database.Work<?> work) {
    beforeCommitActions.add(work);
  }

  /** Whether the transaction does more than apply the staged changes. */
  public boolean hasBeforeCommitActions() {
    return !beforeCommitActions.isEmpty();
  }

  public void check() {
    database.call(session -> {
      for (Change change : changes) {
        checkRowCount(
            session, change, session.countRows(Select.from(getStagingName(change.table()))));
        Optional<SqlTable> existing = SqlTable.find(session, change.table().name());
        if (existing.isPresent()) {
          checkCapacity(session, change.table(), existing.get());
        }
      }
      return true;
    });
  }

  private void checkCapacity(Session session, ResultTable table, SqlTable existing)
      throws SQLException {
    SchemaEditor schemaEditor = session.dialect().getSchemaEditor();
    List<Field> narrow =
        schemaEditor.findNarrowColumns(
            session, table.getStoredFields(), getStagingName(table), existing);
    if (!narrow.isEmpty()) {
      throw ErrorCode.VALUE_DOES_NOT_FIT.toException(
          "The %s can't hold some values of %s. Widen it, then run again:%n  %s",
          existing,
          String.join(", ", Field.names(narrow)),
          schemaEditor.suggestWidening(session, table.name(), narrow));
    }
  }

  public void publish(CommitGuard commitGuard) {
    if (changes.isEmpty()) {
      return;
    }
    database.call(session -> {
      commitGuard.before(CommitStep.BEGIN_EXPORT, database.name());
      createIfAbsent(session, Loads.DEFINITION);
      for (Change change : changes) {
        createIfAbsent(session, change.definition());
        Loads.deleteIfTableIsEmpty(session, change.table().name());
      }
      session.connection().setAutoCommit(false);
      for (Change change : changes) {
        String table = change.table().name();
        change.apply(
            session, SqlTable.find(session, table).orElseThrow(), getStagingName(change.table()));
        Loads.recordLoads(session, table, change.loads(), run);
      }
      for (Database.Work<?> action : beforeCommitActions) {
        action.run(session);
      }
      commitGuard.before(CommitStep.COMMIT_EXPORT, database.name());
      session.connection().commit();
      return true;
    });
  }

  /** Checks first, so that an existing table needs no privilege to create it. */
  static void createIfAbsent(Session session, TableDefinition table) throws SQLException {
    if (SqlTable.find(session, table.name()).isEmpty()) {
      session.dialect().getSchemaEditor().createTable(session, table);
    }
  }

  static void checkRowCount(Session session, Change change, long actual) {
    long expected = change.loads().stream().mapToLong(Loads.Load::rows).sum();
    if (actual != expected) {
      throw ErrorCode.ROW_COUNT_MISMATCH.toException(
          "%d rows for %s reached %s, but the warehouse has %d. The table is unchanged; run again.",
          actual, change.table().name(), session.dialect().getName(), expected);
    }
  }

  /** Uses a digest, because the table's name could exceed the maximum identifier length. */
  private static String getStagingPrefix(ResultTable table) {
    return "footfall_staging_" + Digest.of(List.of(table.name())).substring(0, 8) + "_";
  }

  private String getStagingName(ResultTable table) {
    return getStagingPrefix(table) + run.toLowerCase(Locale.ROOT) + stagingSuffix;
  }

  @Override
  public void close() {
    try {
      for (ResultTable table : stagedTables) {
        database.call(
            Retries.SHORT_BACKOFF,
            session -> session.execute(new SqlStatement.DropTable(getStagingName(table))));
      }
    } catch (FootfallException e) {
      LOG.warn("Failed to drop the staging tables of run {}. The next export drops them", run, e);
    }
  }
}
