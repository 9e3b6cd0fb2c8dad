package io.footfall.pipeline.settings;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.jdbc.Database;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value in the settings file, with its line number. Scalars are not coerced, so a user named
 * {@code no} or {@code 007} stays a string. Keys and choices are case-insensitive.
 *
 * @param path its keys from the top, such as {@code visits.layout}
 */
record Value(Path file, String path, int line, Node node) {

  /** A block of settings whose keys are all known. */
  record Section(Value value, Map<String, Value> entries) {
    Optional<Value> find(String key) {
      return Optional.ofNullable(entries.get(key)).filter(entry -> !entry.isEmpty());
    }

    Value get(String key, String example) {
      return find(key)
          .orElseThrow(
              () -> value.createError("needs a key such as \"" + key + ": " + example + "\""));
    }
  }

  Section section(String... keys) {
    Map<String, Value> entries = new HashMap<>();
    entries()
        .forEach((typed, value) -> {
          String key = findNearest(typed, List.of(keys));
          if (!normalizeKey(key).equals(normalizeKey(typed))) {
            throw value.createError(
                "is not a setting. Did you mean "
                    + key
                    + "? The keys here are "
                    + String.join(", ", keys));
          }
          if (entries.put(key, value) != null) {
            throw value.createError("is set twice. Keep one");
          }
        });
    return new Section(this, entries);
  }

  /** A block whose keys the user chooses. */
  Map<String, Value> entries() {
    if (!(node instanceof MappingNode mapping)) {
      throw createError("must be a block of \"key: value\" lines, with a space after each colon");
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      int keyLine = entry.getKeyNode().getStartMark().getLine() + 1;
      String key = new Value(file, path, keyLine, entry.getKeyNode()).text();
      Value value =
          new Value(file, path.isEmpty() ? key : path + "." + key, keyLine, entry.getValueNode());
      if (entries.put(key, value) != null) {
        throw value.createError("is set twice. Keep one");
      }
    }
    return entries;
  }

  /** The items of a list. A single value is a list of one. */
  List<Value> items() {
    return node instanceof SequenceNode list
        ? list.getValue().stream()
            .map(item -> new Value(file, path, item.getStartMark().getLine() + 1, item))
            .toList()
        : List.of(this);
  }

  Database database(Map<String, Database> databases) {
    if (databases.isEmpty()) {
      throw createError("needs a \"databases:\" block that names it");
    }
    return choice(databases);
  }

  String hiveName() {
    return matching("[A-Za-z]\\w{0,99}", "letters, digits and _, starting with a letter")
        .toLowerCase(Locale.ROOT);
  }

  /** A database, and a table whose name has at most {@code maxLength} characters. */
  List<String> hiveTable(int maxLength) {
    String name =
        matching(
            "[A-Za-z]\\w{0,99}\\.[A-Za-z]\\w{0," + (maxLength - 1) + "}",
            "a Hive database and a table, like dws.orders, in letters, digits and _");
    return List.of(name.toLowerCase(Locale.ROOT).split("\\.", -1));
  }

  String text() {
    if (!(node instanceof ScalarNode scalar)) {
      throw createError("must be a single value, not a list or a block");
    }
    return scalar.getValue().strip();
  }

  String matching(String pattern, String expected) {
    if (!text().matches(pattern)) {
      throw createError("must be " + expected);
    }
    return text();
  }

  int number(int min, int max) {
    String expected = "a whole number from " + min + " to " + max;
    int number = Integer.parseInt(matching("[-+]?[0-9]{1,9}", expected));
    if (number < min || number > max) {
      throw createError("must be " + expected);
    }
    return number;
  }

  <E extends Enum<E>> E choice(Class<E> type) {
    Map<String, E> choices = new LinkedHashMap<>();
    EnumSet.allOf(type)
        .forEach(choice -> choices.put(choice.name().toLowerCase(Locale.ROOT), choice));
    return choice(choices);
  }

  <T> T choice(Map<String, T> choices) {
    return choices.entrySet().stream()
        .filter(choice ->
            choices.containsKey(text())
                ? choice.getKey().equals(text())
                : choice.getKey().equalsIgnoreCase(text()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(() ->
            createError(
                "is \""
                    + text()
                    + "\", but must be one of: "
                    + String.join(", ", choices.keySet())));
  }

  /** A path on this machine. A relative one starts at the settings file. */
  Path localPath() {
    if (text().isEmpty()) {
      throw createError("is empty. Give a path");
    }
    String typed = text().replaceFirst("^file:(//(?=/))?", "");
    String home = System.getProperty("user.home");
    return file.toAbsolutePath()
        .resolveSibling(typed.startsWith("~/") ? home + typed.substring(1) : typed)
        .normalize();
  }

  boolean isOnHadoop() {
    return text().matches("(?!file:)[a-zA-Z][a-zA-Z0-9+.-]+:/.*");
  }

  /** A path for Hadoop, on any of its file systems. */
  String location() {
    return isOnHadoop() ? text() : "file:" + localPath();
  }

  /** A {@link #location} with wildcards. Those in the settings file's directory are escaped. */
  String pattern() {
    String directory = "file:" + file.toAbsolutePath().normalize().getParent();
    return location().startsWith(directory + "/")
        ? directory.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0")
            + location().substring(directory.length())
        : location();
  }

  FootfallException createError(String problem) {
    return ErrorCode.INVALID_SETTING.toException("%s %s.", describePosition(), problem);
  }

  /** The file, line and key of this value, as a message prefix. */
  String describePosition() {
    return file + ", line " + line + ": " + (path.isEmpty() ? "the file" : path);
  }

  static String findNearest(String typed, Collection<String> known) {
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    return Collections.min(
        known, Comparator.comparing(key -> distance.apply(normalizeKey(key), normalizeKey(typed))));
  }

  private boolean isEmpty() {
    return node.getTag().equals(Tag.NULL);
  }

  private static String normalizeKey(String key) {
    return key.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
  }
}
