package io.footfall.transforms.block;

import io.footfall.transforms.failure.Arguments;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/**
 * Thousands of rows, stored by column. Rows move through a pipeline in blocks, because a Beam
 * element per row costs more than all the work that is done on the row.
 *
 * <pre>{@code
 * Block visits = Block.of(fields, List.of(List.of("ann", 3), List.of("bo", 0)));
 * long[] messages = visits.numbers("messages").values();
 * Block withMessages = visits.filter(row -> messages[row] > 0);
 * }</pre>
 */
@DefaultCoder(BlockCoder.class)
public final class Block implements Serializable {
  private static final long serialVersionUID = 1;

  /** In the columns' order. */
  private final Map<String, Column> columns;

  private final int size;

  private Block(Map<String, Column> columns, int size) {
    this.columns = columns;
    this.size = size;
  }

  /** Rows that have no columns yet: add them with {@link #with}. */
  public static Block ofSize(int rows) {
    Arguments.checkNotNegative("rows", rows);
    return new Block(new LinkedHashMap<>(), rows);
  }

  /** Builds a block from {@code rows}, each of which {@link BlockBuilder#addRow} validates. */
  public static Block of(List<Field> fields, List<? extends List<?>> rows) {
    BlockBuilder block = new BlockBuilder(fields);
    Arguments.checkDistinct("fields", Field.names(fields));
    Arguments.checkNotNull("rows", rows).forEach(block::addRow);
    return block.build();
  }

  /** Concatenates {@code blocks}: at least one, all with the same columns. */
  public static Block concat(Iterable<Block> blocks) {
    List<Block> parts = new ArrayList<>();
    blocks.forEach(parts::add);
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    Set<String> names = Arguments.checkNotEmpty("blocks", parts).getFirst().columns.keySet();
    for (Block part : parts) {
      Validate.isTrue(
          part.columns.keySet().equals(names),
          "blocks must have the same columns, but have %s and %s",
          names,
          part.columns.keySet());
    }
    Block all = ofSize(parts.stream().mapToInt(Block::size).reduce(0, Math::addExact));
    for (String name : parts.getFirst().names()) {
      all =
          all.with(
              name,
              parts.getFirst().column(name) instanceof TextColumn
                  ? TextColumn.concat(parts.stream().map(part -> part.text(name)).toList())
                  : NumberColumn.concat(parts.stream().map(part -> part.numbers(name)).toList()));
    }
    return all;
  }

  public int size() {
    return size;
  }

  public List<String> names() {
    return List.copyOf(columns.keySet());
  }

  public List<Field> fields() {
    return names().stream()
        .map(n -> column(n) instanceof TextColumn ? Field.string(n, "") : Field.bigint(n, ""))
        .toList();
  }

  public boolean has(String name) {
    return columns.containsKey(name);
  }

  public Column column(String name) {
    Column column = columns.get(name);
    if (column == null) {
      throw new IllegalArgumentException("The block has no column " + name + ", only " + names());
    }
    return column;
  }

  public TextColumn text(String name) {
    if (column(name) instanceof TextColumn text) {
      return text;
    }
    throw new IllegalArgumentException("Column " + name + " holds integers, not text");
  }

  public NumberColumn numbers(String name) {
    if (column(name) instanceof NumberColumn numbers) {
      return numbers;
    }
    throw new IllegalArgumentException("Column " + name + " holds text, not integers");
  }

  /** Adds a column, or replaces the one of that name. */
  public Block with(String name, Column column) {
    if (column.size() != size) {
      throw new IllegalArgumentException(name + " has " + column.size() + " rows, not " + size);
    }
    LinkedHashMap<String, Column> more = new LinkedHashMap<>(columns);
    more.put(name, column);
    return new Block(more, size);
  }

  /** Adds the columns of a block of the same size. */
  public Block with(Block other) {
    Block both = this;
    for (String name : other.names()) {
      both = both.with(name, other.column(name));
    }
    return both;
  }

  /** The named columns, in that order. */
  public Block project(Collection<String> names) {
    LinkedHashMap<String, Column> kept = new LinkedHashMap<>();
    names.forEach(name -> kept.put(name, column(name)));
    return new Block(kept, size);
  }

  /** The given rows, in their order. Row -1 gives a row of NULLs. */
  public Block select(int[] rows) {
    LinkedHashMap<String, Column> selected = new LinkedHashMap<>();
    columns.forEach((name, column) -> selected.put(name, column.select(rows)));
    return new Block(selected, rows.length);
  }

  public Block filter(IntPredicate keep) {
    int[] rows = rowsWhere(keep);
    return rows.length == size ? this : select(rows);
  }

  public int[] allRows() {
    return Groups.upTo(size);
  }

  public int[] rowsWhere(IntPredicate test) {
    int[] rows = new int[size];
    int found = 0;
    for (int row = 0; row < size; row++) {
      if (test.test(row)) {
        rows[found++] = row;
      }
    }
    return Arrays.copyOf(rows, found);
  }

  /**
   * Partitions rows by a hash of the columns {@code by}. Equal values get the same part in every
   * block.
   */
  public Groups hashPartition(List<String> by, int parts) {
    Arguments.checkPositive("parts", parts);
    int[] partOfRow = new int[size];
    for (String name : parts == 1 ? List.<String>of() : by) {
      int[] hashes = column(name).hashes();
      for (int row = 0; row < size; row++) {
        partOfRow[row] = 31 * partOfRow[row] + hashes[row];
      }
    }
    for (int row = 0; row < size; row++) {
      partOfRow[row] = (partOfRow[row] >>> 1) % parts;
    }
    return new Groups(partOfRow, parts);
  }

  /** Sorts by all columns, so that blocks with the same rows in any order give equal results. */
  public Block sortRows() {
    IntComparator order = (_, _) -> 0;
    for (Column column : columns.values()) {
      order = order.thenComparing((IntComparator) (left, right) -> compare(column, left, right));
    }
    int[] rows = allRows();
    IntArrays.quickSort(rows, order);
    return select(rows);
  }

  private static int compare(Column column, int left, int right) {
    if (column.isNull(left) || column.isNull(right)) {
      return Boolean.compare(column.isNull(left), column.isNull(right));
    }
    return switch (column) {
      case TextColumn text -> text.compare(left, text, right);
      case NumberColumn numbers -> Long.compare(numbers.values()[left], numbers.values()[right]);
    };
  }

  /**
   * SQL's {@code group by}: a row for each distinct key, with the sums of the {@code summed}
   * columns.
   */
  public Block sumBy(List<String> key, List<String> summed) {
    Groups groups = Groups.by(this, key);
    int[] groupOfRow = groups.groupOfRow();
    int[] rowOfGroup = new int[groups.count()];
    Arrays.fill(rowOfGroup, -1);
    for (int row = 0; row < size; row++) {
      rowOfGroup[groupOfRow[row]] = row;
    }
    Block sums = project(key).select(rowOfGroup);
    for (String name : summed) {
      long[] values = numbers(name).values();
      long[] totals = new long[groups.count()];
      for (int row = 0; row < size; row++) {
        totals[groupOfRow[row]] += values[row];
      }
      sums = sums.with(name, NumberColumn.of(totals));
    }
    return sums.filter(group -> rowOfGroup[group] >= 0);
  }

  /** One row as objects. */
  public List<@Nullable Object> row(int row) {
    List<@Nullable Object> values = new ArrayList<>();
    columns.values().forEach(column -> values.add(column.value(row)));
    return values;
  }

  public List<List<@Nullable Object>> rows() {
    return IntStream.range(0, size).mapToObj(this::row).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Block that
        && names().equals(that.names())
        && rows().equals(that.rows());
  }

  @Override
  public int hashCode() {
    return Objects.hash(names(), size);
  }

  @Override
  public String toString() {
    return size + " rows of " + names();
  }
}
