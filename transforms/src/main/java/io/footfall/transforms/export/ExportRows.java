package io.footfall.transforms.export;

import static io.footfall.transforms.sql.Expressions.allOf;
import static io.footfall.transforms.sql.Expressions.columns;
import static io.footfall.transforms.sql.Expressions.equalColumns;
import static io.footfall.transforms.sql.Expressions.notExists;
import static io.footfall.transforms.sql.Expressions.number;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Relation;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.sql.SqlStatement;
import io.footfall.transforms.storage.Storage;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteTask;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.fs.Path;

/**
 * Copies files into any table, all or nothing.
 *
 * <p>One task sends every row in one transaction. With a staging table more tasks could write, but
 * copying out of it would take one connection as long again. The task creates one marker file
 * exclusively before it commits, and another afterwards. A retry therefore adds no rows: it finds
 * the export committed, or reports that the outcome is unknown.
 *
 * <pre>{@code
 * WriteTask writeTask = new ExportRows(JdbcScan.ofTable(bi, "orders"), scanTasks, Mode.INSERT, List.of(), markerDirectory);
 * }</pre>
 *
 * @param target the table, with the columns to fill
 * @param scanTasks read those columns, under their Hive names
 * @param keys the columns that match a row to update
 * @param markerDirectory a new directory that every worker can access
 */
public record ExportRows(
    JdbcScan target, List<ScanTask> scanTasks, Mode mode, List<String> keys, String markerDirectory)
    implements WriteTask {

  /** The number of rows that were sent. */
  public static final Counter SENT = RowCount.SENT;

  /** The number of rows that matched no stored row, in {@link Mode#UPDATE}. */
  public static final Counter UNMATCHED = RowCount.UNMATCHED;

  private static final String INCOMING = "footfall_incoming";
  private static final String STORED = "stored_row";

  private enum RowCount implements Counter {
    SENT,
    UNMATCHED
  }

  /** How a row is written. */
  public enum Mode {
    INSERT,
    UPDATE,
    UPDATE_OR_INSERT
  }

  /** Throws unless the table can take the rows and roll back. */
  public void check() {
    SqlTable table =
        target.database().call(session -> SqlTable.find(session, target.name())).orElseThrow();
    ResultTable.checkTransactional(target.database().dialect().getSchemaEditor(), table);
    for (SqlColumn column : table.columns().values()) {
      if (mode != Mode.UPDATE && column.required() && !getColumnNames().contains(column.name())) {
        throw ErrorCode.NULL_NOT_ALLOWED.toException(
            "The %s needs a value for %s, and the export has none. Export that column too, or give it a default.",
            table, column.name());
      }
    }
    for (String key : keys) {
      if (!getColumnNames().contains(target.column(key).name())) {
        throw FootfallException.usage(
            "The update key %s is not among the exported columns. Export it too.", key);
      }
    }
  }

  @Override
  public String name() {
    return "export";
  }

  @Override
  public void writeTo(TaskWriter writer) throws IOException {
    Path committed = new Path(markerDirectory, "committed");
    if (!Storage.exists(committed)) {
      Storage.write(
          committed,
          SerializationUtils.serialize(target.database().callWithBulkLoad(this::exportRows)));
    }
    Outcome outcome = SerializationUtils.deserialize(Storage.read(committed));
    writer.increment(SENT, outcome.sentRows());
    writer.increment(UNMATCHED, outcome.unmatchedRows());
  }

  private record Outcome(long sentRows, long unmatchedRows) implements Serializable {}

  private Outcome exportRows(Session session) throws SQLException {
    Path committing = new Path(markerDirectory, "committing");
    try {
      if (Storage.exists(committing)) {
        throw FootfallException.service(
            null,
            "The export was interrupted during its commit. %s has all of the rows or none: check which before you run it again.",
            target.name());
      }
      if (mode != Mode.INSERT) {
        session
            .dialect()
            .getSchemaEditor()
            .createTemporaryTable(session, INCOMING, target.name(), getColumnNames());
      }
      session.connection().setAutoCommit(false);
      long sentRows = sendRows(session, mode == Mode.INSERT ? target.name() : INCOMING);
      long unmatchedRows = mode == Mode.INSERT ? 0 : mergeRows(session);
      Storage.of(committing).create(committing, false).close();
      session.connection().commit();
      return new Outcome(sentRows, unmatchedRows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long sendRows(Session session, String table) throws SQLException {
    long sentRows = 0;
    try (RowSender sender =
        new RowSender(
            session,
            table,
            SqlTable.find(session, target.name()).orElseThrow(),
            target.columns())) {
      for (ScanTask scanTask : scanTasks) {
        long[] rowOffset = {0};
        ReadFiles.forEachBlock(
            scanTask,
            block -> {
              sender.send(block, scanTask.source().replaceFirst("^file:", ""), rowOffset[0]);
              rowOffset[0] += block.size();
            });
        sentRows += rowOffset[0];
      }
      sender.flush();
    }
    return sentRows;
  }

  /** Requires no unique key, which the table may lack. Returns the number of discarded rows. */
  private long mergeRows(Session session) throws SQLException {
    List<String> keyNames = keys.stream().map(name -> target.column(name).name()).toList();
    checkKeysAreUnique(session, columns(keyNames));
    Relation.Table stored = Relation.table(target.name(), STORED);
    Expression sameKey = equalColumns(STORED, INCOMING, keyNames);
    List<String> updated =
        getColumnNames().stream().filter(name -> !keyNames.contains(name)).toList();
    if (!updated.isEmpty()) {
      session.execute(
          new SqlStatement.Update(
              stored, Relation.table(INCOMING), sameKey, updated, columns(INCOMING, updated)));
    }
    Select unmatched = Select.from(INCOMING).where(notExists(Select.from(stored).where(sameKey)));
    if (mode == Mode.UPDATE) {
      return session.countRows(unmatched);
    }
    session.execute(
        new SqlStatement.InsertSelect(
            target.name(), getColumnNames(), unmatched.select(columns(getColumnNames()))));
    return 0;
  }

  private static void checkKeysAreUnique(Session session, List<Expression> key)
      throws SQLException {
    List<Session.Row> duplicates =
        session.query(
            Select.from(INCOMING)
                .where(allOf(key.stream().map(Expression::isNotNull).toList()))
                .groupBy(key)
                .having(Expressions.ROW_COUNT.gt(number(1)))
                .select(key)
                .limit(1));
    if (!duplicates.isEmpty()) {
      throw ErrorCode.DUPLICATE_KEY.toException(
          "Several rows of the export have the update key %s, so the update is ambiguous. The table is unchanged.",
          duplicates.getFirst().texts());
    }
  }

  private List<String> getColumnNames() {
    return target.columns().stream().map(SqlColumn::name).toList();
  }
}
