package io.footfall.pipeline.applogs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.footfall.transforms.block.Bytes;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.text.ReadLines;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.beam.vendor.guava.v32_1_2_jre.com.google.common.base.Utf8;

/**
 * Reads one line at a time, in one pass. What it finds stays here, as pieces of one buffer, until
 * the next line: nothing of a line counts unless all of it is JSON.
 */
final class LogParser {
  private static final int DEEPEST = 1000;
  private static final int TIME_DIGITS = 13;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxNumberLength(ReadLines.LONGEST)
                  .build())
          .build();
  private static final Object2IntMap<String> COLUMN_OF_KEY = new Object2IntOpenHashMap<>();

  static {
    Topic.COMMON.forEach(column -> COLUMN_OF_KEY.put(column.getKey(), COLUMN_OF_KEY.size()));
    COLUMN_OF_KEY.defaultReturnValue(-1);
  }

  /** Some bytes of the buffer. */
  record Piece(int start, int length) {
    private static final Piece EMPTY = new Piece(0, 0);
  }

  record Event(Piece name, Piece json) {}

  private final Bytes buffer = new Bytes();
  private final Piece[] common = new Piece[Topic.COMMON.size()];
  private final List<Event> events = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();
  private Piece serverTime = Piece.EMPTY;
  private byte[] line = {};
  private int jsonStart;

  /** Returns false for a line of which nothing can be used. */
  boolean parse(byte[] bytes, int start, int length) {
    buffer.size(0);
    events.clear();
    faults.clear();
    Arrays.fill(common, Piece.EMPTY);
    line = bytes;
    Optional<String> fault = read(start, length);
    if (fault.isPresent()) {
      faults.clear();
      faults.add(fault.get());
    }
    return fault.isEmpty();
  }

  List<Event> events() {
    return events;
  }

  /** Why the line, or some of its events, can't be used. */
  List<String> faults() {
    return faults;
  }

  Piece common(int column) {
    return common[column];
  }

  Piece serverTime() {
    return serverTime;
  }

  void add(Piece piece, TextColumn.Builder into) {
    into.add(buffer.elements(), piece.start, piece.length);
  }

  private Optional<String> read(int start, int length) {
    if (length > ReadLines.LONGEST) {
      return Optional.of("the line is longer than " + (ReadLines.LONGEST >> 20) + " MB");
    }
    if (!Utf8.isWellFormed(line, start, length)) {
      return Optional.of("the line is not UTF-8");
    }
    int end = start + length;
    int first = start;
    while (first < end && (line[first] == ' ' || line[first] == '\t')) {
      first++;
    }
    int digitsEnd = first;
    while (digitsEnd < end && line[digitsEnd] >= '0' && line[digitsEnd] <= '9') {
      digitsEnd++;
    }
    boolean wrapped = digitsEnd - first == TIME_DIGITS && digitsEnd < end && line[digitsEnd] == '|';
    if (!wrapped && (first == end || line[first] != '{')) {
      return Optional.of("the line starts with neither 13 digits and | nor {");
    }
    jsonStart = wrapped ? digitsEnd + 1 : first;
    serverTime = compact(first, digitsEnd);
    try (JsonParser json = JSON.createParser(line, jsonStart, end - jsonStart)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return Optional.of("no JSON object follows the |");
      }
      Optional<String> fault = wrapped ? readWrapped(json) : readFlat(json);
      return fault.isEmpty() && json.nextToken() != null
          ? Optional.of("more follows the JSON object")
          : fault;
    } catch (StreamConstraintsException e) {
      return Optional.of("the JSON is nested more than " + DEEPEST + " deep");
    } catch (JsonProcessingException e) {
      return Optional.of(
          "bad JSON: "
              + e.getOriginalMessage()
                  .replaceFirst("(?s)(\\n| \\((start marker|for \\w+ starting)).*", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<String> readWrapped(JsonParser json) throws IOException {
    for (String key; (key = json.nextFieldName()) != null; ) {
      JsonToken value = json.nextToken();
      if (key.equals("cm") && value == JsonToken.START_OBJECT) {
        readObject(json, true);
      } else if (key.equals("et") && value == JsonToken.START_ARRAY) {
        readEvents(json);
      } else if ((key.equals("cm") || key.equals("et")) && text(json).length > 0) {
        return Optional.of(key.equals("cm") ? "cm is no object" : "et is no list");
      } else {
        json.skipChildren();
      }
    }
    return Optional.empty();
  }

  private Optional<String> readFlat(JsonParser json) throws IOException {
    Piece name = readObject(json, true);
    if (!new String(buffer.elements(), name.start, name.length, UTF_8).equals("start")) {
      return Optional.of("a line without a server time must have \"en\":\"start\"");
    }
    events.add(new Event(name, compact(jsonStart, positionAfter(json))));
    return Optional.empty();
  }

  private void readEvents(JsonParser json) throws IOException {
    for (int number = 1; json.nextToken() != JsonToken.END_ARRAY; number++) {
      int start = positionAfter(json) - 1;
      Piece name = json.isExpectedStartObjectToken() ? readObject(json, false) : Piece.EMPTY;
      json.skipChildren();
      if (name.length > 0) {
        events.add(new Event(name, compact(start, positionAfter(json))));
      } else {
        faults.add("element " + number + " of et has no en");
      }
    }
  }

  /** Reads to the end of an object, and returns its {@code en}. */
  private Piece readObject(JsonParser json, boolean hasCommonKeys) throws IOException {
    Piece name = Piece.EMPTY;
    for (String key; (key = json.nextFieldName()) != null; json.skipChildren()) {
      json.nextToken();
      int column = hasCommonKeys ? COLUMN_OF_KEY.getInt(key) : -1;
      if (column >= 0) {
        common[column] = text(json);
      } else if (key.equals("en")) {
        name = text(json);
      }
    }
    return name;
  }

  /** A string's text, and any other value as it is spelled. Null is empty. */
  private Piece text(JsonParser json) throws IOException {
    if (json.currentToken().isStructStart()) {
      int start = positionAfter(json) - 1;
      return compact(start, positionAfter(json.skipChildren()));
    }
    if (json.currentToken() == JsonToken.VALUE_NULL) {
      return Piece.EMPTY;
    }
    byte[] bytes = json.getText().getBytes(UTF_8);
    buffer.add(bytes, 0, bytes.length);
    return new Piece(buffer.size() - bytes.length, bytes.length);
  }

  private int positionAfter(JsonParser json) {
    return jsonStart + (int) json.currentLocation().getByteOffset();
  }

  /** Copies some JSON of the line without the blanks between its tokens. */
  private Piece compact(int from, int to) {
    int start = buffer.size();
    buffer.size(start + to - from);
    byte[] into = buffer.elements();
    int end = start;
    boolean inString = false;
    for (int at = from; at < to; at++) {
      byte b = line[at];
      if (b == '"') {
        inString = !inString;
      } else if (b == '\\') {
        into[end++] = b;
        b = line[++at];
      } else if (!inString && (b == ' ' || b == '\t')) {
        continue;
      }
      into[end++] = b;
    }
    buffer.size(end);
    return new Piece(start, end - start);
  }
}
