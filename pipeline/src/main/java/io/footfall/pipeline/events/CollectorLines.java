package io.footfall.pipeline.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.text.ReadLines;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses the collector's lines, as bytes: {@code address^Aseconds.millis^Ahost^A/uri?query}, where
 * the separator is those two characters or the byte 1.
 */
final class CollectorLines {
  static final Field AGENT = Field.string("b_iev", "User agent");

  private static final List<Field> PARAMETERS =
      List.of(
          Event.NAME, Event.PLATFORM, Event.USER, Event.SESSION, Event.MEMBER, Event.PAGE, AGENT);
  private static final byte[][] KEYS =
      PARAMETERS.stream().map(field -> field.name().getBytes(UTF_8)).toArray(byte[][]::new);
  private static final int NAME = PARAMETERS.indexOf(Event.NAME);
  private static final long NO_TIME = -1;

  private final TextColumn lines;
  private final byte[] bytes;
  private int at;
  private int end;

  /** The decoded values of the line's parameters, and where each lies there. */
  private byte[] values = new byte[0];

  private final int[] starts = new int[KEYS.length];
  private final int[] lengths = new int[KEYS.length];

  private CollectorLines(TextColumn lines) {
    this.lines = lines;
    this.bytes = lines.dictionary().bytes();
  }

  /** Each line's epoch milliseconds, or NULL. */
  static NumberColumn times(TextColumn lines) {
    CollectorLines parser = new CollectorLines(lines);
    NumberColumn.Builder times = new NumberColumn.Builder();
    for (int row = 0; row < lines.size(); row++) {
      long time = parser.readTime(row);
      if (time == NO_TIME) {
        times.addNull();
      } else {
        times.add(time);
      }
    }
    return times.build();
  }

  static String explainUndated(TextColumn lines, int row) {
    CollectorLines parser = new CollectorLines(lines);
    if (!parser.begin(row)) {
      return "the line is longer than the limit of " + (ReadLines.LONGEST >> 20) + " MB";
    }
    return parser.skipField()
        ? "the second field is no time such as 1561939200.123"
        : "the line has no ^A between its fields";
  }

  /** Parses lines that have a time, and keeps the {@link #AGENT} beside the event's columns. */
  static Block parse(TextColumn lines) {
    CollectorLines parser = new CollectorLines(lines);
    BlockBuilder block = new BlockBuilder(PARAMETERS);
    TextColumn.Builder faults = new TextColumn.Builder();
    long[] times = new long[lines.size()];
    for (int row = 0; row < times.length; row++) {
      int start = lines.dictionary().start(lines.codes()[row]);
      times[row] = parser.readTime(row);
      String fault = parser.readRest(start);
      faults.add(fault);
      for (int key = 0; key < KEYS.length; key++) {
        if (fault != null
            || Event.isBlank(parser.values, parser.starts[key], parser.lengths[key])) {
          block.text(key).addNull();
        } else {
          block.text(key).add(parser.values, parser.starts[key], parser.lengths[key]);
        }
      }
    }
    return block
        .build()
        .with(Event.TIME.name(), NumberColumn.of(times))
        .with(Event.FAULT.name(), faults.build());
  }

  private boolean begin(int row) {
    int code = lines.codes()[row];
    at = lines.dictionary().start(code);
    end = at + lines.dictionary().length(code);
    return end - at <= ReadLines.LONGEST;
  }

  /** Ten digits of seconds reach from 2001 to 2286. */
  private long readTime(int row) {
    if (!begin(row) || !skipField()) {
      return NO_TIME;
    }
    int first = at;
    long time = 0;
    while (at < end && isDigit(bytes[at]) && at - first <= 10) {
      time = time * 10 + bytes[at++] - '0';
    }
    if (at - first != 10 || bytes[first] == '0') {
      return NO_TIME;
    }
    time *= 1000;
    if (at < end && bytes[at] == '.') {
      at++;
      for (int weight = 100; at < end && isDigit(bytes[at]); weight /= 10) {
        time += (long) weight * (bytes[at++] - '0');
      }
    }
    return skipSeparator() ? time : NO_TIME;
  }

  /** Reads on after the time. Returns what is wrong, if anything. */
  private @Nullable String readRest(int start) {
    if (!skipField()) {
      return "the line has fewer than four fields";
    }
    if (!Event.isUtf8(bytes, start, end - start)) {
      return "the line is not UTF-8";
    }
    while (at < end && (bytes[end - 1] == ' ' || bytes[end - 1] == '\t')) {
      end--;
    }
    while (at < end && bytes[at - 1] != '?') {
      at++;
    }
    values = ByteArrays.grow(values, end - at, 0);
    Arrays.fill(starts, 0);
    Arrays.fill(lengths, 0);
    for (int filled = 0; at < end; at++) {
      int key = readKey();
      int length = readValue(filled);
      if (length < 0) {
        return "the query has a bad % escape";
      }
      if (key >= 0) {
        if (!Event.isUtf8(values, filled, length)) {
          return PARAMETERS.get(key).name() + " is not UTF-8";
        }
        starts[key] = filled;
        lengths[key] = length;
        filled += length;
      }
    }
    return Event.isBlank(values, starts[NAME], lengths[NAME]) ? "the query has no en" : null;
  }

  /** Moves to the parameter's value. Returns its position among the keys, or -1. */
  private int readKey() {
    int first = at;
    while (at < end && bytes[at] != '=' && bytes[at] != '&') {
      at++;
    }
    int last = at;
    at += at < end && bytes[at] == '=' ? 1 : 0;
    for (int key = 0; key < KEYS.length; key++) {
      if (KEYS[key].length == last - first
          && Arrays.equals(bytes, first, last, KEYS[key], 0, last - first)) {
        return key;
      }
    }
    return -1;
  }

  /** Decodes up to the next parameter. Returns the value's length, or -1 for a bad escape. */
  private int readValue(int into) {
    int to = into;
    int from = at;
    for (; from < end && bytes[from] != '&'; from++) {
      byte next = bytes[from];
      if (next == '%') {
        if (from + 2 >= end
            || !HexFormat.isHexDigit(bytes[from + 1])
            || !HexFormat.isHexDigit(bytes[from + 2])) {
          return -1;
        }
        next =
            (byte)
                (HexFormat.fromHexDigit(bytes[++from]) << 4
                    | HexFormat.fromHexDigit(bytes[++from]));
      } else if (next == '+') {
        next = ' ';
      }
      values[to++] = next;
    }
    at = from;
    return to - into;
  }

  private boolean skipField() {
    for (; at < end; at++) {
      if (skipSeparator()) {
        return true;
      }
    }
    return false;
  }

  private boolean skipSeparator() {
    int length =
        at >= end
            ? 0
            : bytes[at] == 1 ? 1 : bytes[at] == '^' && at + 1 < end && bytes[at + 1] == 'A' ? 2 : 0;
    at += length;
    return length > 0;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }
}
