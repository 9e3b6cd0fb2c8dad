package io.footfall.transforms.jdbc.mysql;

import static io.footfall.transforms.jdbc.mysql.MySqlRenderer.SQL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.jdbc.RowWriter;
import io.footfall.transforms.jdbc.SqlType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Encodes a block as the tuples of {@code INSERT ... VALUES}, in UTF-8. Each distinct string is
 * escaped once.
 *
 * @param formats one for each column
 */
record TupleEncoder(List<LiteralFormat> formats) implements Serializable {
  /** Well below the smallest default of {@code max_allowed_packet}. */
  private static final int BYTES_PER_STATEMENT = 256 << 10;

  /** How the values of a {@link TextColumn} are written. */
  enum LiteralFormat {
    QUOTED,
    HEXADECIMAL,
    /** Digits without quotes. A BIT column would store quoted digits as their character codes. */
    UNQUOTED;

    static LiteralFormat forType(SqlType type) {
      return type.isBinary() ? HEXADECIMAL : type.kind() == SqlType.Kind.BIT ? UNQUOTED : QUOTED;
    }
  }

  List<RowWriter.Chunk> encode(Block block) {
    List<IntFunction<String>> columns = new ArrayList<>();
    for (String name : block.names()) {
      columns.add(encodeColumn(block.column(name), formats.get(columns.size())));
    }
    List<RowWriter.Chunk> chunks = new ArrayList<>();
    int firstRow = 0;
    StringBuilder tuples = new StringBuilder();
    for (int row = 0; row < block.size(); row++) {
      tuples.append(tuples.isEmpty() ? "(" : ",(");
      for (IntFunction<String> column : columns) {
        tuples.append(column.apply(row)).append(',');
      }
      tuples.setCharAt(tuples.length() - 1, ')');
      if (tuples.length() >= BYTES_PER_STATEMENT || row == block.size() - 1) {
        chunks.add(
            new RowWriter.Chunk(
                firstRow, row + 1 - firstRow, tuples.toString().getBytes(ISO_8859_1)));
        firstRow = row + 1;
        tuples.setLength(0);
      }
    }
    return chunks;
  }

  /** Each char of a literal is one byte. No byte of a multi-byte UTF-8 sequence needs escaping. */
  private static IntFunction<String> encodeColumn(Column column, LiteralFormat format) {
    return switch (column) {
      case TextColumn text -> {
        Dictionary strings = text.dictionary();
        String[] literals = new String[strings.size()];
        for (int code = 0; code < literals.length; code++) {
          literals[code] =
              encodeValue(strings.bytes(), strings.start(code), strings.length(code), format);
        }
        yield row -> text.isNull(row) ? "NULL" : literals[text.codes()[row]];
      }
      case NumberColumn numbers ->
          row -> numbers.isNull(row) ? "NULL" : Long.toString(numbers.values()[row]);
    };
  }

  private static String encodeValue(byte[] bytes, int start, int length, LiteralFormat format) {
    return switch (format) {
      case QUOTED -> SQL.quoteText(new String(bytes, start, length, ISO_8859_1));
      case HEXADECIMAL -> SQL.renderBinary(HexFormat.of().formatHex(bytes, start, start + length));
      case UNQUOTED -> new String(bytes, start, length, ISO_8859_1);
    };
  }
}
