package io.footfall.runners.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Lines cells up for a terminal, with numbers to the right. */
final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  TextTable(List<String> header) {
    rows.add(header);
  }

  /**
   * Spells a value as MySQL's text files do, so that it can break no line and steer no terminal.
   */
  static String escape(@Nullable Object value) {
    if (value == null) {
      return "\\N";
    }
    StringBuilder text = new StringBuilder();
    for (char c : value.toString().toCharArray()) {
      int known = "\\\t\n\r\0".indexOf(c);
      if (known >= 0) {
        text.append('\\').append("\\tnr0".charAt(known));
      } else {
        text.append(Character.isISOControl(c) ? String.format("\\x%02x", (int) c) : c);
      }
    }
    return text.toString();
  }

  void add(List<String> row) {
    rows.add(row);
  }

  void print(PrintWriter out) {
    List<StringBuilder> lines = rows.stream().map(row -> new StringBuilder()).toList();
    for (int column = 0; column < rows.getFirst().size(); column++) {
      int at = column;
      List<String> cells = rows.stream().map(row -> row.get(at)).toList();
      int widest = cells.stream().mapToInt(TextTable::width).max().orElse(0);
      boolean numbers = cells.stream().skip(1).allMatch(cell -> cell.matches("[-0-9,.]*"));
      for (int row = 0; row < cells.size(); row++) {
        String padding = " ".repeat(widest - width(cells.get(row)));
        lines
            .get(row)
            .append("  ")
            .append(numbers ? padding + cells.get(row) : cells.get(row) + padding);
      }
    }
    lines.forEach(line -> out.println(line.toString().stripTrailing()));
  }

  /** A Chinese character takes two cells. */
  private static int width(String text) {
    return text.codePoints().map(WCWidth::wcwidth).sum();
  }
}
