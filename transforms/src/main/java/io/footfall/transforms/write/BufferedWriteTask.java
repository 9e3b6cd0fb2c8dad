package io.footfall.transforms.write;

import io.footfall.transforms.block.Block;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A {@link WriteTask} that holds its rows, for any number of tables and partitions.
 *
 * @param counters numbers for the driver, counted once however often the shard is attempted
 */
public record BufferedWriteTask(
    String name, List<Piece> pieces, Map<Counter, Long> counters, List<InputError> errors)
    implements WriteTask {
  @Override
  public void writeTo(TaskWriter files) throws IOException {
    for (Piece piece : pieces) {
      files.add(piece.table, piece.partition, piece.rows);
      files.close();
    }
    counters.forEach(files::increment);
    errors.forEach(files::report);
  }

  /** The rows of one file. The block has the table's columns by name, in any order. */
  public record Piece(TableFormat table, List<String> partition, Block rows)
      implements Serializable {}

  /** Collects a shard. */
  public static final class Builder {
    private final String name;
    private final List<Piece> pieces = new ArrayList<>();
    private final List<InputError> errors = new ArrayList<>();
    private final Map<Counter, Long> counters = new HashMap<>();

    public Builder(String name) {
      this.name = name;
    }

    public void add(TableFormat table, List<String> partition, Block rows) {
      if (rows.size() > 0) {
        pieces.add(new Piece(table, partition, rows));
      }
    }

    public void increment(Counter counter, long amount) {
      counters.merge(counter, amount, Long::sum);
    }

    public void report(InputError error) {
      errors.add(error);
    }

    public BufferedWriteTask build() {
      return new BufferedWriteTask(name, pieces, counters, errors);
    }
  }
}
