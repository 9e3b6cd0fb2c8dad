package io.footfall.transforms.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Strings as UTF-8 bytes: a dictionary, and a code for each row. Two rows hold the same bytes
 * exactly when they have the same code, so grouping and counting need only the codes.
 */
public final class TextColumn implements Column {
  private static final long serialVersionUID = 1;

  /** The code of NULL. */
  public static final int NULL = -1;

  private final Dictionary dictionary;
  private final int[] codes;

  TextColumn(Dictionary dictionary, int[] codes) {
    this.dictionary = dictionary;
    this.codes = codes;
  }

  public static TextColumn of(List<? extends @Nullable String> values) {
    Builder column = new Builder();
    values.forEach(column::add);
    return column.build();
  }

  public static TextColumn repeat(@Nullable String value, int rows) {
    return of(Collections.singletonList(value)).select(new int[rows]);
  }

  /** Looks each string of each column up only once. */
  static TextColumn concat(List<TextColumn> columns) {
    List<Dictionary> parts = columns.stream().map(TextColumn::dictionary).toList();
    Dictionary.Builder all =
        new Dictionary.Builder(
            parts.stream().mapToInt(Dictionary::size).sum(),
            parts.stream().mapToInt(part -> part.start(part.size())).reduce(0, Math::addExact));
    int[] codes = new int[columns.stream().mapToInt(TextColumn::size).sum()];
    int row = 0;
    for (TextColumn column : columns) {
      int[] renumbered = all.codesOf(column.dictionary);
      for (int code : column.codes) {
        codes[row++] = code == NULL ? NULL : renumbered[code];
      }
    }
    return new TextColumn(all.build(), codes);
  }

  /** May hold strings that no row uses. */
  public Dictionary dictionary() {
    return dictionary;
  }

  public int[] codes() {
    return codes;
  }

  @Override
  public int size() {
    return codes.length;
  }

  @Override
  public boolean isNull(int row) {
    return codes[row] == NULL;
  }

  @Override
  public @Nullable String value(int row) {
    return isNull(row) ? null : dictionary.string(codes[row]);
  }

  @Override
  public TextColumn select(int[] rows) {
    int[] selected = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      selected[i] = rows[i] < 0 ? NULL : codes[rows[i]];
    }
    return new TextColumn(dictionary, selected);
  }

  @Override
  public int[] hashes() {
    int[] byCode = new int[dictionary.size()];
    Arrays.setAll(byCode, dictionary::hash);
    int[] hashes = new int[codes.length];
    for (int row = 0; row < codes.length; row++) {
      hashes[row] = codes[row] == NULL ? 0 : byCode[codes[row]];
    }
    return hashes;
  }

  /** How many different strings the rows hold. */
  public int distinct() {
    BitSet used = new BitSet();
    for (int code : codes) {
      used.set(code + 1);
    }
    used.clear(NULL + 1);
    return used.cardinality();
  }

  /** Whether a row's value is not NULL and passes a test, which runs once per distinct value. */
  public IntPredicate matches(Predicate<String> test) {
    BitSet passing = new BitSet();
    for (int code = 0; code < dictionary.size(); code++) {
      passing.set(code, test.test(dictionary.string(code)));
    }
    return row -> !isNull(row) && passing.get(codes[row]);
  }

  /** Sets all rows but {@code rows} to NULL. */
  public TextColumn onlyWhere(IntPredicate rows) {
    int[] kept = new int[codes.length];
    for (int row = 0; row < kept.length; row++) {
      kept[row] = rows.test(row) ? codes[row] : NULL;
    }
    return new TextColumn(dictionary, kept);
  }

  /** Compares two rows that are not NULL, byte for byte. */
  public int compare(int row, TextColumn other, int otherRow) {
    int start = dictionary.start(codes[row]);
    int otherStart = other.dictionary.start(other.codes[otherRow]);
    return Arrays.compareUnsigned(
        dictionary.bytes(),
        start,
        start + dictionary.length(codes[row]),
        other.dictionary.bytes(),
        otherStart,
        otherStart + other.dictionary.length(other.codes[otherRow]));
  }

  /** Sets {@code rows} to {@code value}. */
  public TextColumn replace(IntPredicate rows, String value) {
    int known = dictionary.find(value.getBytes(UTF_8));
    int code = known == NULL ? dictionary.size() : known;
    int[] replaced = new int[codes.length];
    for (int row = 0; row < replaced.length; row++) {
      replaced[row] = rows.test(row) ? code : codes[row];
    }
    return new TextColumn(
        known == NULL ? dictionary.plus(value.getBytes(UTF_8)) : dictionary, replaced);
  }

  /** Adds one row in place of a value. */
  public interface Rewrite {
    void apply(byte[] bytes, int start, int length, Builder into);
  }

  /** Rewrites each distinct value once. NULL stays NULL. */
  public TextColumn map(Rewrite rewrite) {
    Builder byCode = new Builder();
    for (int code = 0; code < dictionary.size(); code++) {
      rewrite.apply(dictionary.bytes(), dictionary.start(code), dictionary.length(code), byCode);
    }
    return byCode.build().select(codes);
  }

  /** Like {@link #map}, but allocates a string for each distinct value. */
  public TextColumn mapStrings(UnaryOperator<String> change) {
    return map((bytes, start, length, into) ->
        into.add(change.apply(new String(bytes, start, length, UTF_8))));
  }

  /** Collects rows. */
  public static final class Builder {
    private final Dictionary.Builder dictionary = new Dictionary.Builder(16, 256);
    private final IntArrayList codes = new IntArrayList();

    public void add(byte[] bytes, int start, int length) {
      codes.add(dictionary.codeOf(bytes, start, length));
    }

    public void add(@Nullable String value) {
      addBytes(value == null ? null : value.getBytes(UTF_8));
    }

    public void addBytes(byte @Nullable [] value) {
      if (value == null) {
        addNull();
      } else {
        add(value, 0, value.length);
      }
    }

    public void addNull() {
      codes.add(NULL);
    }

    /** The bytes of the distinct strings so far. */
    int bytes() {
      return dictionary.length();
    }

    public TextColumn build() {
      return new TextColumn(dictionary.build(), codes.toIntArray());
    }
  }
}
