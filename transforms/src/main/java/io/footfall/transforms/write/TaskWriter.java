package io.footfall.transforms.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files that one attempt at a {@link WriteTask} writes: a few of a sensible size for each
 * partition.
 */
public final class TaskWriter implements Closeable {
  /** Before compression. */
  private static final long BYTES_PER_FILE = 1L << 30;

  /** Each holds megabytes of rows in memory. */
  private static final int MAX_OPEN = 4;

  private final String writeTask;
  private final Map<List<Object>, File> open = new LinkedHashMap<>(MAX_OPEN, 1, true);
  private final List<TaskCommitMessage.WrittenFile> written = new ArrayList<>();
  private final List<InputError> errors = new ArrayList<>();
  private final Map<Counter, Long> counters = new HashMap<>();

  public TaskWriter(String writeTask) {
    this.writeTask = writeTask;
  }

  /** The block has the table's columns by name, in any order. One that it lacks is NULL. */
  public void add(TableFormat table, List<String> partition, Block rows) {
    if (rows.size() == 0) {
      return;
    }
    List<Object> key = List.of(table.table(), partition);
    try {
      File file = open.get(key);
      if (file == null) {
        if (open.size() == MAX_OPEN) {
          finish(open.keySet().iterator().next());
        }
        file = new File(table, partition);
        open.put(key, file);
      }
      file.write(rows);
      if (file.bytes >= BYTES_PER_FILE) {
        finish(key);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds to a number for the driver, which counts once however often the feed is attempted. */
  public void increment(Counter counter, long amount) {
    counters.merge(counter, amount, Long::sum);
  }

  public void report(InputError error) {
    errors.add(error);
  }

  private void finish(List<Object> key) throws IOException {
    File file = requireNonNull(open.remove(key));
    file.writer.close();
    DataFile closed =
        new DataFile(
            file.path.toString(), Storage.of(file.path).getFileStatus(file.path).getLen(), 0);
    written.add(
        new TaskCommitMessage.WrittenFile(
            file.table.table(), file.partition, closed, file.writer.rows()));
  }

  /** Ends the files that are open. Further rows start new ones. */
  @Override
  public void close() throws IOException {
    for (List<Object> key : List.copyOf(open.keySet())) {
      finish(key);
    }
  }

  public TaskCommitMessage commitMessage() {
    return new TaskCommitMessage(writeTask, written, counters, errors);
  }

  private final class File {
    private final TableFormat table;
    private final List<String> partition;
    private final Path path;
    private final FileFormat.Writer writer;
    private long bytes;

    File(TableFormat table, List<String> partition) throws IOException {
      this.table = table;
      this.partition = partition;
      path =
          new Path(table.workDirectory(), DataFile.newName(writeTask, table.files().extension()));
      writer = table.files().create(path, table.columns());
    }

    void write(Block rows) throws IOException {
      Map<String, String> names =
          rows.names().stream().collect(toMap(name -> name.toLowerCase(Locale.ROOT), name -> name));
      List<@Nullable Column> columns = new ArrayList<>();
      for (Field field : table.columns()) {
        Column column =
            names.containsKey(field.name()) ? rows.column(names.get(field.name())) : null;
        if (column instanceof TextColumn text) {
          bytes += text.dictionary().start(text.dictionary().size());
        } else if (column instanceof NumberColumn numbers && field.type().equals(Field.Type.INT)) {
          checkFitsInt(numbers, field.name());
        }
        bytes += column == null ? 0 : (long) Integer.BYTES * rows.size();
        columns.add(column);
      }
      writer.write(columns, rows.size());
    }

    private void checkFitsInt(NumberColumn numbers, String column) {
      for (long value : numbers.values()) {
        if (value != (int) value) {
          throw ErrorCode.VALUE_DOES_NOT_FIT.toException(
              "%d does not fit the int column %s of %s. Widen it in Hive, then run again:"
                  + " ALTER TABLE %3$s CHANGE `%2$s` `%2$s` bigint CASCADE;",
              value, column, table.table());
        }
      }
    }
  }
}
