package io.footfall.pipeline.settings;

import io.footfall.transforms.hbase.HBaseTable;
import io.footfall.transforms.jdbc.Database;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The settings of the events job.
 *
 * @param activeEvents the events that make a user active; none stands for all
 * @param kpiIds the ids that the site has fixed, for {@code user} and {@code session}
 */
public record EventsSettings(
    Input input,
    Database target,
    String database,
    Set<String> activeEvents,
    Map<String, Integer> kpiIds) {
  /** Where the events are. */
  public sealed interface Input {
    record Logs(String pattern) implements Input {}

    record HBase(HBaseTable table) implements Input {}
  }

  static EventsSettings read(Value value, Map<String, Database> databases) {
    Value.Section section =
        value.section("logs", "hbase", "target", "database", "activeEvents", "kpiIds");
    if (section.find("logs").isPresent() == section.find("hbase").isPresent()) {
      throw value.createError(
          "needs one source: either \"logs: collector/*.log\" or \"hbase: {quorum: host:2181}\"");
    }
    return new EventsSettings(
        section
            .find("logs")
            .<Input>map(logs -> new Input.Logs(logs.pattern()))
            .orElseGet(() -> hbase(section.get("hbase", ""))),
        section.get("target", "bi").database(databases),
        section.find("database").map(Value::hiveName).orElse("web_events"),
        section.find("activeEvents").map(EventsSettings::events).orElse(Set.of("e_pv")),
        section.find("kpiIds").map(EventsSettings::kpiIds).orElse(Map.of()));
  }

  private static Input hbase(Value value) {
    Value.Section section = value.section("quorum", "table", "family");
    String host = "[\\w.-]+(:\\d{1,5})?";
    return new Input.HBase(
        new HBaseTable(
            section
                .get("quorum", "host:2181")
                .matching(host + "(, ?" + host + ")*(/\\S+)?", "like host1:2181,host2:2181")
                .replace(" ", ""),
            section
                .find("table")
                .map(table -> table.matching("(\\w+:)?\\w[\\w.-]*", "the name of an HBase table"))
                .orElse("eventlog"),
            section
                .find("family")
                .map(family -> family.matching("[^:]+", "the name of a column family"))
                .orElse("log")));
  }

  private static Set<String> events(Value value) {
    Set<String> names = new TreeSet<>();
    for (Value item : value.items()) {
      names.addAll(
          List.of(
              item.matching("\\w+(, *\\w+)*", "all, or names such as [e_pv, e_crt]")
                  .split(", *", -1)));
    }
    if (names.isEmpty()) {
      throw value.createError("is empty. Name events, such as [e_pv, e_crt], or write all");
    }
    return names.stream().anyMatch("all"::equalsIgnoreCase) ? Set.of() : names;
  }

  private static Map<String, Integer> kpiIds(Value value) {
    Map<String, Integer> ids = new TreeMap<>();
    value
        .section("user", "session")
        .entries()
        .forEach((kpi, id) -> ids.put(kpi, id.number(1, 999_999_999)));
    if (Set.copyOf(ids.values()).size() < ids.size()) {
      throw value.createError("gives both the same id");
    }
    return ids;
  }
}
