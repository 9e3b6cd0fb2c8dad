package io.footfall.pipeline.visits;

import static io.footfall.transforms.sql.Expressions.equalColumns;
import static io.footfall.transforms.sql.Expressions.notExists;

import io.footfall.pipeline.job.JobSource;
import io.footfall.pipeline.plan.DayChange;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.SqlType;
import io.footfall.transforms.read.KeyRanges;
import io.footfall.transforms.read.Range;
import io.footfall.transforms.read.TimeColumn;
import io.footfall.transforms.sql.Expression;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.time.Spans;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/** The chat system's database: which monthly tables it has, and the queries that read them. */
final class ChatSource implements JobSource {

  private final Database database;
  private final ZoneId zone;
  private final VisitsTables tables;
  private final Set<String> tableNames;
  private final NavigableSet<YearMonth> months = new TreeSet<>();

  ChatSource(VisitsTables tables) {
    this.tables = tables;
    this.database = tables.settings().source();
    this.zone = tables.zone();
    this.tableNames = Set.copyOf(database.call(SqlTable::names));
    tableNames.forEach(
        name -> MonthlyTables.ofChatTable(name).ifPresent(pair -> months.add(pair.month())));
  }

  /** Includes the stored days whose rows are gone, so that their loss is noticed. */
  @Override
  public NavigableSet<LocalDate> findDays() {
    NavigableSet<LocalDate> days = tables.getLoadedDays();
    days.removeIf(day -> !isAvailable(day));
    span().ifPresent(span -> days.addAll(span.days()));
    return days;
  }

  @Override
  public DayChange compare(LocalDate day) {
    return tables.listSourceTables(day).stream()
        .filter(table -> !tableNames.contains(table) || !isAvailable(day))
        .findFirst()
        .map(table ->
            DayChange.lost("The stored %s has rows from missing table %s".formatted(day, table)))
        .orElse(DayChange.NONE);
  }

  @Override
  public boolean isAvailable(LocalDate day) {
    return months.contains(YearMonth.from(day));
  }

  @Override
  public void checkAvailable(LocalDate day) {
    if (!isAvailable(day)) {
      throw missing(new MonthlyTables(YearMonth.from(day)).chat());
    }
  }

  @Override
  public Optional<Database> database() {
    return Optional.of(database);
  }

  @Override
  public void check(Consumer<String> passed) {
    if (months.isEmpty()) {
      throw missing("web_chat_ems_YYYY_MM");
    }
    check(months.stream().map(MonthlyTables::new).toList());
    passed.accept("source tables: " + months.first() + " to " + months.last());
    tables.checkUnmatchedIsSet();
  }

  /** The months that have a chat table. */
  NavigableSet<YearMonth> months() {
    return months;
  }

  private FootfallException missing(String table) {
    return ErrorCode.TABLE_NOT_FOUND.toException(
        "The %s has no table %s that user %s can see. Restore it, or grant SELECT on it.",
        database, table, database.user());
  }

  /** The tables that can hold rows of {@code days}, in order. */
  List<MonthlyTables> tablesFor(Set<LocalDate> days) {
    return months.stream()
        .map(MonthlyTables::new)
        .filter(pair -> pair.window().days().stream().anyMatch(days::contains))
        .toList();
  }

  /** Throws unless all {@code pairs} can be read. */
  void check(List<MonthlyTables> pairs) {
    database.call(session -> {
      for (MonthlyTables pair : pairs) {
        describe(session, pair);
      }
      return true;
    });
  }

  private List<SqlTable> describe(Session session, MonthlyTables pair) throws SQLException {
    SqlTable chat = SqlTable.find(session, pair.chat()).orElseThrow(() -> missing(pair.chat()));
    SqlTable text = SqlTable.find(session, pair.text()).orElseThrow(() -> missing(pair.text()));
    chat.require(Field.names(Columns.CHAT));
    text.require(Field.names(Columns.TEXT));
    SqlColumn time = chat.column(Columns.CREATED.name());
    if (time.type().kind() != SqlType.Kind.DATETIME
        && time.type().kind() != SqlType.Kind.TIMESTAMP) {
      throw ErrorCode.UNSUPPORTED_TYPE.toException(
          "%s.%s is %s. It must be DATETIME or TIMESTAMP.", chat.name(), time.name(), time.type());
    }
    return List.of(chat, text);
  }

  /** From the first day that has a visit to the last. Only the tables at the two ends are read. */
  private Optional<Spans.Span> span() {
    if (months.isEmpty()) {
      throw missing("web_chat_ems_YYYY_MM");
    }
    Map<YearMonth, Optional<Spans.Span>> cache = new HashMap<>();
    Function<Set<YearMonth>, Optional<Spans.Span>> findFirstSpan =
        order ->
            order.stream()
                .flatMap(month -> cache.computeIfAbsent(month, this::findSpan).stream())
                .findFirst();
    return findFirstSpan
        .apply(months)
        .map(first ->
            new Spans.Span(
                first.first(), findFirstSpan.apply(months.descendingSet()).orElse(first).last()));
  }

  /**
   * The span includes a day of {@code month}, whose rows may all be in an adjacent month's table.
   */
  private Optional<Spans.Span> findSpan(YearMonth month) {
    MonthlyTables pair = new MonthlyTables(month);
    return database
        .call(session ->
            getTime(describe(session, pair).getFirst())
                .findSpan(session, pair.chat(), getValidDays(pair)))
        .map(span ->
            new Spans.Span(
                Collections.min(List.of(span.first(), month.atEndOfMonth())),
                Collections.max(List.of(span.last(), month.atDay(1)))));
  }

  /**
   * Queries that together scan {@code pair} once, for the rows of {@code days} and all rows without
   * a valid day. If most days are not requested, the server filters their rows out.
   */
  List<Range> ranges(MonthlyTables pair, Set<LocalDate> days) {
    List<LocalDate> otherDays =
        getValidDays(pair).stream().filter(day -> !days.contains(day)).toList();
    String id = Columns.ID.name();
    return database.call(session -> {
      List<SqlTable> both = describe(session, pair);
      Expression isOnOtherDay = getTime(both.getFirst()).isOn(otherDays);
      Select otherChats =
          Select.from(pair.chat())
              .where(equalColumns(pair.chat(), pair.text(), List.of(id)))
              .where(isOnOtherDay);
      boolean filters = otherDays.size() > pair.month().lengthOfMonth() / 2;
      List<Range> ranges = new ArrayList<>();
      for (Expression ids : KeyRanges.planConditions(session, both, id)) {
        Expression chats = filters ? ids.and(isOnOtherDay.isNotTrue()) : ids;
        Expression texts = filters ? ids.and(notExists(otherChats.where(ids))) : ids;
        GroupKey group = new VisitsSplit.SourceRange(pair, ranges.size() / 2);
        ranges.add(new Range(Columns.CHAT_SIDE, group, pair.chat(), Columns.CHAT, chats));
        ranges.add(new Range(Columns.TEXT_SIDE, group, pair.text(), Columns.TEXT, texts));
      }
      return ranges;
    });
  }

  /** The days that a row of {@code pair} can be assigned to. */
  private List<LocalDate> getValidDays(MonthlyTables pair) {
    return pair.window().days().stream().filter(this::isAvailable).toList();
  }

  private TimeColumn getTime(SqlTable chat) {
    return new TimeColumn(chat.column(Columns.CREATED.name()), zone);
  }
}
