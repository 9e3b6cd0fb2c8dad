package io.footfall.transforms.reject;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.hive.Lineage;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.text.ReadLines;
import io.footfall.transforms.write.WriteResult;
import java.util.List;
import java.util.TreeSet;
import org.apache.orc.CompressionKind;

/**
 * Collects the rows of one source that a job can't use, whole and with the reason for each.
 *
 * <pre>{@code
 * Rejects rejects = new Rejects();
 * rejects.addRow("id=7", "create_time is NULL", block, row);
 * shard.add(rejectedRows.format(), List.of("orders"), rejects.build());
 * }</pre>
 */
public final class Rejects {
  private static final List<Field> COLUMNS =
      List.of(
          Field.string("position", "Where the row or line is in its source"),
          Field.string("reason", "Why it could not be used"),
          Field.string("record", "The whole line, or the whole row as JSON"));

  private final BlockBuilder rows = new BlockBuilder(COLUMNS);

  /** The table of rejects in a Hive database. */
  public static HiveTable table(String database) {
    return new HiveTable(
        database,
        "rejected_rows",
        "Input that could not be used, with the reason",
        COLUMNS,
        List.of(Field.string("source", "The table, folder or day that it came from")),
        CompressionKind.ZLIB,
        true);
  }

  public void addRow(String position, String reason, Block block, int row) {
    ObjectNode record = JsonNodeFactory.instance.objectNode();
    for (String name : block.names()) {
      if (block.column(name) instanceof TextColumn text) {
        record.put(name, text.value(row));
      } else {
        record.put(name, block.numbers(name).value(row));
      }
    }
    rows.addRow(List.of(position, reason, record.toString()));
  }

  /** Adds a row of a block from {@link ReadLines}, with its bytes as they were. */
  public void addLine(String reason, Block lines, int row) {
    rows.text(0).add(ReadLines.position(lines, row));
    rows.text(1).add(reason);
    TextColumn text = lines.text(ReadLines.LINE.name());
    Dictionary strings = text.dictionary();
    int code = text.codes()[row];
    rows.text(2).add(strings.bytes(), strings.start(code), strings.length(code));
  }

  /** Makes what some receipts list for a source its rejects, unless it has none and had none. */
  public static void stage(StoredTable rejects, String source, WriteResult writeResult) {
    List<String> values = List.of(source);
    boolean hadRows = rejects.partition(values).filter(old -> !old.files().isEmpty()).isPresent();
    if (hadRows || !writeResult.written(rejects.declared().toString(), values).isEmpty()) {
      rejects.stage(values, writeResult, new Lineage("", true, new TreeSet<>()));
    }
  }

  public Block build() {
    return rows.build();
  }
}
