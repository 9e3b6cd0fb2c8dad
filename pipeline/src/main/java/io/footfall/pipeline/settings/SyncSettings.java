package io.footfall.pipeline.settings;

import io.footfall.transforms.jdbc.Database;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The settings of one sync.
 *
 * @param changed the parent's column with the time of each row's last change
 */
public record SyncSettings(String name, Copy parent, String changed, List<Child> children) {
  /**
   * MySQL tables, and the Hive table that gets their rows.
   *
   * @param table a name, in which {@code *} stands for any text
   * @param columns none stands for all
   */
  public record Copy(
      List<Database> sources,
      String table,
      List<String> columns,
      String intoDatabase,
      String intoTable) {}

  /**
   * A table whose rows are copied where their {@code key} is a changed parent's {@code parentKey}.
   */
  public record Child(Copy copy, String key, String parentKey) {}

  static Map<String, SyncSettings> readAll(Value value, Map<String, Database> databases) {
    Map<String, SyncSettings> syncs = new LinkedHashMap<>();
    Set<String> targets = new HashSet<>();
    value
        .entries()
        .forEach((name, entry) -> syncs.put(name, read(name, entry, databases, targets)));
    return syncs;
  }

  private static SyncSettings read(
      String name, Value value, Map<String, Database> databases, Set<String> targets) {
    if (!name.matches("[\\w-]{1,64}")) {
      throw value.createError("must be named with letters, digits, _ and -");
    }
    Value.Section section =
        value.section("source", "table", "into", "changed", "columns", "children");
    Value source = section.get("source", "teach");
    List<Child> children = new ArrayList<>();
    Copy parent = copy(section, source, databases, targets);
    for (Value item : section.find("children").map(Value::items).orElse(List.of())) {
      Value.Section child = item.section("source", "table", "into", "key", "parentKey", "columns");
      String key = child.get("key", "coursewares_id").text();
      children.add(
          new Child(
              copy(child, child.find("source").orElse(source), databases, targets),
              key,
              child.find("parentKey").map(Value::text).orElse(key)));
    }
    return new SyncSettings(name, parent, section.get("changed", "update_time").text(), children);
  }

  private static Copy copy(
      Value.Section section, Value source, Map<String, Database> databases, Set<String> targets) {
    Value into = section.get("into", "stg.stg_orders");
    List<String> name = into.hiveTable(100);
    if (!targets.add(String.join(".", name))) {
      throw into.createError("is the target of another table too. Give each its own");
    }
    List<Database> sources = source.items().stream().map(item -> item.database(databases)).toList();
    if (sources.isEmpty()
        || sources.stream().map(Database::url).distinct().count() < sources.size()) {
      throw source.createError("must name one or more databases, each once");
    }
    List<String> columns =
        section.find("columns").map(Value::items).orElse(List.of()).stream()
            .flatMap(item -> Stream.of(item.text().split("\\s*,\\s*")))
            .toList();
    return new Copy(
        sources, section.get("table", "orders").text(), columns, name.get(0), name.get(1));
  }
}
