package io.footfall.pipeline.cube;

import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.daily.SourceSnapshot;
import io.footfall.transforms.daily.Times;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.SqlType;
import io.footfall.transforms.read.KeyRanges;
import io.footfall.transforms.read.Range;
import io.footfall.transforms.read.ReadTables;
import io.footfall.transforms.read.TimeColumn;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * A table or view in MySQL, read in ranges.
 *
 * @param where selects the cube's rows
 */
record MySqlSource(CubeTables tables, Database database, SqlTable table, Expression where)
    implements CubeSource {
  static MySqlSource open(CubeTables tables, CubeSettings.Source.MySql from) {
    Database database = from.database();
    database.probe(tables.session().context().firstContact());
    SqlTable table =
        database
            .call(session -> SqlTable.find(session, from.table()))
            .orElseThrow(() ->
                CubeSource.absent(
                    tables,
                    "the table " + from.table() + " in " + database,
                    "User %s sees these: %s"
                        .formatted(
                            database.user(), String.join(", ", database.call(SqlTable::names)))));

    MySqlSource source =
        new MySqlSource(
            tables,
            database,
            table,
            from.where().map(Expressions::userSql).orElse(Expressions.TRUE));
    source.check();
    return source;
  }

  private void check() {
    CubeSettings cube = tables.cube();
    Select query = selectRows().select(Expressions.columns(Field.names(fields())));
    if (!TimeColumn.supports(table.column(cube.time()).type())) {
      throw cube.places()
          .mistakeInColumn(
              cube.time(),
              "which is %s. Name a DATETIME, TIMESTAMP or DATE, an integer of epoch seconds or milliseconds, or a time as text"
                  .formatted(table.column(cube.time()).type()));
    }
    for (String name : CubeTables.sourceColumns(cube).values()) {
      // The server rounds a FLOAT to six digits, and a text column cannot store binary dimension
      // values.
      SqlType type = table.column(name).type();
      boolean isBinary = type.isBinary() || type.kind() == SqlType.Kind.BIT;
      if (type.kind() == SqlType.Kind.FLOAT || (isBinary && cube.dimensions().contains(name))) {
        throw cube.places()
            .mistakeInColumn(
                name,
                "which is %s. Count a view that casts it to a double, an integer or hexadecimal text"
                    .formatted(type));
      }
    }
    Optional<String> error = database.call(session -> session.findExpressionError(query));
    if (error.isPresent()) {
      throw cube.places()
          .mistakeIn(
              "where",
              "is refused by %s: %s. The columns are: %s"
                  .formatted(
                      table.product(), error.get(), String.join(", ", table.columns().keySet())));
    }
  }

  @Override
  public SourceSnapshot takeSnapshot() {
    TimeColumn.IntervalChecksums intervals =
        database.call(session -> getTime().computeChecksums(session, selectRows(), columns()));
    Block starts =
        Block.ofSize(intervals.starts().size()).with(tables.times().column(), intervals.starts());
    NumberColumn days = Times.days(tables.times().hours(starts));
    Map<@Nullable LocalDate, Long> rows = new HashMap<>();
    Map<@Nullable LocalDate, Long> checksums = new HashMap<>();
    for (int i = 0; i < days.size(); i++) {
      LocalDate day = SourceSnapshot.getDay(days, i);
      rows.merge(day, intervals.rowCounts().value(i), Long::sum);
      checksums.merge(day, intervals.checksums().value(i), Long::sum);
    }
    List<SourceSnapshot.Part> parts = new ArrayList<>();
    rows.forEach((day, count) ->
        parts.add(
            new SourceSnapshot.Part(day, table.name(), count + ":" + checksums.get(day), count)));
    return new SourceSnapshot(parts, true);
  }

  @Override
  public Optional<String> key() {
    return table.columns().entrySet().stream()
        .filter(column -> column.getValue().unique())
        .filter(column ->
            column.getValue().type().isInteger() || column.getValue().type().isBoundedText())
        .min(Comparator.comparing(column -> !column.getValue().type().isInteger()))
        .map(Map.Entry::getKey);
  }

  @Override
  public PCollection<Batch> read(
      Pipeline pipeline, NavigableSet<LocalDate> days, SourceSnapshot snapshot) {
    String key = key().orElse(tables.cube().time());
    // Only an optimization: Times assigns each row's day. Two days cover any zone offset.
    Expression requested = where.and(getTime().isOnOrInvalid(days, Times.FIRST_DAY.plusDays(2)));
    List<Field> fields = fields();
    List<SqlTable> scanned = List.of(table.selectColumns(Field.names(fields)));
    List<Range> ranges =
        database.call(session -> KeyRanges.planConditions(session, scanned, key)).stream()
            .map(keys -> new Range(table.name(), "", table.name(), fields, keys.and(requested)))
            .toList();
    return pipeline.apply(
        "Read ranges", ReadTables.inRanges(database, ranges, tables.times().zone()));
  }

  @Override
  public Optional<Database> findDatabase() {
    return Optional.of(database);
  }

  /** Values are read as the server prints them, whatever their type. */
  private List<Field> fields() {
    Set<String> columns = columns();
    key().ifPresent(columns::add);
    return columns.stream()
        .map(name ->
            name.equals(tables.cube().time()) && table.column(name).type().isInteger()
                ? Field.bigint(name, "")
                : Field.string(name, ""))
        .toList();
  }

  private Set<String> columns() {
    return CubeSource.columns(tables.cube(), table.name(), table.columns().keySet());
  }

  private TimeColumn getTime() {
    return new TimeColumn(table.column(tables.cube().time()), tables.times().zone());
  }

  private Select selectRows() {
    return Select.from(table.name()).where(where);
  }

  @Override
  public String toString() {
    return database.name() + "." + table.name();
  }
}
