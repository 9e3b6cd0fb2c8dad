package io.footfall.transforms.export;

import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.TableDefinition;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How the rows of a staging table are applied to their table, in an {@link Export}'s transaction.
 */
public sealed interface Change permits Replace, Upsert {
  /** The table, with the columns that are staged. */
  ResultTable table();

  /** What to record about each period. */
  List<Loads.Load> loads();

  /** The table to create if it does not exist. */
  TableDefinition definition();

  /** For each column by which a later change finds these rows, every value that they may have. */
  Map<String, Set<String>> indexed();

  void apply(Session session, SqlTable existing, String staging) throws SQLException;
}
